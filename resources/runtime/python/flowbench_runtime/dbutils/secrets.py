"""`dbutils.secrets`."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from flowbench_runtime.channel import Channel
from flowbench_runtime.errors import Missing, Py4JJavaError


class SecretMetadata(NamedTuple):
    key: str


class SecretScope(NamedTuple):
    name: str

    def getName(self) -> str:
        return self.name


class Secrets(Missing):
    def __init__(self, channel: Channel, keys: Mapping[str, Sequence[str]]) -> None:
        super().__init__("dbutils.secrets")
        self._channel = channel
        self._keys = keys

    def get(self, scope: str, key: str) -> str:
        if key not in self._keys.get(scope, ()):
            raise Py4JJavaError(
                f"Secret does not exist with scope: {scope} and key: {key}. A scenario supplies it under given.secrets."
            )
        return str(self._channel.call("get_secret", scope=scope, key=key)["value"])

    def getBytes(self, scope: str, key: str) -> bytes:
        return self.get(scope, key).encode()

    def listScopes(self) -> Sequence[SecretScope]:
        return [SecretScope(name) for name in self._keys]

    def list(self, scope: str) -> Sequence[SecretMetadata]:
        if scope not in self._keys:
            raise Py4JJavaError(f"Scope {scope} does not exist! A scenario supplies it under given.secrets.")
        return [SecretMetadata(key) for key in self._keys[scope]]
