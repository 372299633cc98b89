"""A whole run on a sign-in from the browser."""

from flowbench_cli import write_chain


def test_a_run_outlasts_its_token_and_keeps_none(user, server, keyring, proxy, proxied, tmp_path_factory):
    bundle = write_chain(tmp_path_factory.mktemp("signed_in"), work="dbutils.notebook.exit('done')")
    proxied.run(bundle, "chain", "--profile", "test", "--deploy")
    earlier = len(proxy.requests)

    server.ends = proxy.issued_tokens
    user.save(proxy.url, discovery_url=f"{server.url}/oidc/.well-known/oauth-authorization-server")
    user.install("databricks", "print('Deployed with', os.environ['DATABRICKS_TOKEN'])")
    user.login_by_browser()

    def expire_afterwards(_, forward):
        reply = forward()
        server.ends.update(dict.fromkeys(server.ends, 0))
        return reply

    proxy.spoil("POST jobs/run-now", expire_afterwards)
    record = user.finish(user.flowbench.start("run", "chain", "--profile", "dev", "--deploy", "--json", cwd=bundle))

    assert record["tasks"]["work"]["output"] == "done"
    assert "Deployed with [REDACTED]" in user.printed
    assert 401 in [request.status for request in proxy.requests[earlier:]]
    # One refresh for the CLI, and one after the refusal.
    assert server.grants() == ["authorization_code", "refresh_token", "refresh_token"]
    sent = "".join(request.target + request.body.decode() for request in proxy.requests)
    assert [secret for secret in server.secrets if secret in sent] == []
