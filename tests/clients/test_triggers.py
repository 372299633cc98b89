"""Triggers and notifications through the SDK. The clock is advanced, so nothing here waits for a trigger's delay."""

import io
import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from databricks.sdk.errors import DatabricksError, InvalidParameterValue
from databricks.sdk.service.catalog import VolumeType
from databricks.sdk.service.jobs import JobSettings, TriggerType
from flowbench_cli import Flowbench, notebook, notebook_task, wait_until, write_bundle
from sdk_client import client_for
from sdk_data import rows_of

HOURLY = {"periodic": {"interval": 1, "unit": "HOURS"}}
HOUR_MS = 3_600_000
TIME = "{{job.trigger.time.timestamp_ms}}"
FAILING = {"task_key": "show", "condition_task": {"op": "GREATER_THAN", "left": "no number", "right": "1"}}


class Clock:
    """A workspace whose jobs have one task, which needs no process and shows what its references gave."""

    def __init__(self, program):
        self.program = program
        self.sdk = client_for(program)

    def restart(self):
        self.program("stop")
        self.sdk = client_for(self.program)

    def status(self):
        return self.sdk.api_client.do("GET", "/api/flowbench/1/triggers")

    def entry(self, job):
        [entry] = [entry for entry in self.status()["jobs"] if entry["job_id"] == job]
        return entry

    def switch(self, enabled):
        return self.sdk.api_client.do("POST", "/api/flowbench/1/triggers/set", body={"enabled": enabled})

    def advance(self, seconds):
        return self.sdk.api_client.do("POST", "/api/flowbench/1/triggers/advance", body={"seconds": seconds})["run_ids"]

    def job(self, shows="{{job.trigger.type}}", **settings):
        task = {"task_key": "show", "condition_task": {"op": "EQUAL_TO", "left": shows, "right": ""}}
        return self.sdk.jobs.create(**JobSettings.from_dict({"tasks": [task]} | settings).as_shallow_dict()).job_id

    def change(self, job, **settings):
        self.sdk.jobs.update(job, new_settings=JobSettings.from_dict(settings))

    def runs(self, job):
        return [run.run_id for run in self.sdk.jobs.list_runs(job_id=job)]

    def ended(self, run):
        wait_until(lambda: self.sdk.jobs.get_run(run).status.state.value == "TERMINATED", 60)
        return self.sdk.jobs.get_run(run)

    def shown(self, run):
        ended = self.ended(run)
        assert ended.state.result_state.value == "SUCCESS", ended.state.state_message
        task = self.sdk.jobs.get_run(ended.tasks[0].run_id, include_resolved_values=True).tasks[0]
        return task.resolved_values.condition_task.left

    def told(self, run):
        answer = self.sdk.api_client.do("GET", "/api/flowbench/1/runs/notifications", query={"run_id": run})
        return [" ".join(told[key] for key in sorted(told)) for told in answer["notifications"]]

    def volume(self, name):
        self.sdk.schemas.create(name, "main")
        self.sdk.volumes.create("main", name, "landing", VolumeType.MANAGED)
        return f"/Volumes/main/{name}/landing/"

    def upload(self, path):
        self.sdk.files.upload(path, io.BytesIO(b"x"), overwrite=True)


def schedule(expression, zone="UTC"):
    return {"quartz_cron_expression": expression, "timezone_id": zone}


@pytest.fixture
def clock(own_flowbench):
    clock = Clock(own_flowbench)
    clock.switch(True)
    return clock


def test_nothing_fires_until_triggers_are_on_and_unpaused(own_flowbench):
    clock = Clock(own_flowbench)
    job = clock.job(name="always", continuous={"pause_status": "UNPAUSED"})
    paused = clock.job(trigger=HOURLY | {"pause_status": "PAUSED"})
    assert clock.status()["enabled"] is False
    assert clock.entry(job) == {"job_id": job, "name": "always", "type": "continuous", "paused": False}
    with pytest.raises(DatabricksError, match="Triggers are off"):
        clock.advance(1)
    assert clock.runs(job) == []

    clock.switch(True)
    assert len(clock.runs(job)) == 1
    clock.sdk.jobs.delete(job)
    assert clock.advance(7200) == []
    clock.change(paused, trigger=HOURLY | {"pause_status": "UNPAUSED"})
    assert clock.advance(3600) == clock.runs(paused) != []
    clock.change(paused, trigger=HOURLY | {"pause_status": "PAUSED"})
    assert clock.advance(7200) == []

    advanced_ms = clock.status()["now_ms"]
    assert advanced_ms - clock.switch(False)["now_ms"] > 4 * HOUR_MS


def test_a_schedule_keeps_its_local_time_through_a_year(clock):
    berlin = ZoneInfo("Europe/Berlin")
    job = clock.job(TIME, schedule=schedule("30 15 6 L * ?", "Europe/Berlin"), queue={"enabled": True})
    first = datetime.fromtimestamp(clock.entry(job)["next_ms"] / 1000, berlin)
    runs = clock.advance(367 * 86400)
    times = [datetime.fromtimestamp(int(clock.shown(run)) / 1000, berlin) for run in runs[:12]]
    assert times[0] == first - timedelta(seconds=30)
    assert [time.month for time in times] == [(first.month + step - 1) % 12 + 1 for step in range(12)]
    assert {(time.strftime("%T"), (time + timedelta(days=1)).day) for time in times} == {("06:15:00", 1)}
    assert {time.tzname() for time in times} == {"CET", "CEST"}
    assert clock.ended(runs[0]).trigger == TriggerType.PERIODIC


def test_a_schedule_and_a_file_fire_with_nobody_moving_the_clock(clock):
    folder = clock.volume("live")
    timed = clock.job(schedule=schedule("* * * * * ?"))
    watching = clock.job(trigger={"file_arrival": {"url": folder + "not/yet"}})
    assert clock.shown(wait_until(lambda: clock.runs(timed), 30)[0]) == "periodic"
    clock.sdk.jobs.delete(timed)
    for count in (1, 2):
        clock.upload(f"{folder}not/yet/deep/{count}.csv")
        runs = wait_until(lambda count=count: len(runs := clock.runs(watching)) == count and runs, 30)
    assert clock.shown(runs[0]) == "file_arrival"


def test_an_advance_fires_all_moments_in_order(clock):
    parameters = [{"name": "p", "default": "hourly"}]
    other = {"periodic": {"interval": 90, "unit": "MINUTES"}, "overrides": {"job_parameters": {"p": "slower"}}}
    job = clock.job("{{job.parameters.p}} " + TIME, parameters=parameters, triggers=[HOURLY, other])
    hourly_ms, slower_ms = (entry["next_ms"] for entry in clock.status()["jobs"])
    runs = clock.advance(2 * 3600)
    assert [clock.shown(run) for run in runs] == [
        f"hourly {hourly_ms}",
        f"slower {slower_ms}",
        f"hourly {hourly_ms + HOUR_MS}",
    ]
    assert sorted(clock.runs(job)) == sorted(runs)


def test_a_full_job_without_a_queue_skips_and_tells(clock):
    clock.job(trigger=HOURLY, queue={"enabled": False}, email_notifications={"on_failure": ["team@example.com"]})
    first, second = clock.advance(2 * 3600)
    assert clock.shown(first) == "periodic"
    assert clock.ended(second).state.result_state.value == "MAXIMUM_CONCURRENT_RUNS_REACHED"
    assert (clock.told(first), clock.told(second)) == ([], ["email on_failure team@example.com"])


def test_a_bad_advance_moves_nothing(clock):
    job = clock.job(trigger=HOURLY)
    before = clock.entry(job)
    with pytest.raises(InvalidParameterValue, match="more than 1000 runs"):
        clock.advance(1001 * 3600)
    for seconds in (1e300, -1, "soon"):
        with pytest.raises(InvalidParameterValue, match="'seconds' must be"):
            clock.advance(seconds)
    assert (clock.entry(job), clock.runs(job)) == (before, [])
    assert clock.status()["now_ms"] < before["next_ms"]


def test_files_wait_for_quiet_and_for_the_gap(clock):
    folder = clock.volume("quiet")
    clock.upload(folder + "old.csv")
    waits = {"wait_after_last_change_seconds": 600, "min_time_between_triggers_seconds": 3600}
    clock.job("{{job.trigger.file_arrival.location}}", trigger={"file_arrival": {"url": folder} | waits})
    clock.upload(folder + "old.csv")
    assert clock.advance(900) == []

    clock.upload(folder + "a.csv")
    assert clock.advance(400) == []
    clock.upload(folder + "below/b.csv")
    assert clock.advance(400) == []
    [run] = clock.advance(200)
    assert (clock.shown(run), clock.ended(run).trigger) == (folder, TriggerType.FILE_ARRIVAL)

    clock.upload(folder + "c.csv")
    assert clock.advance(3400) == []
    assert len(clock.advance(200)) == 1
    clock.sdk.files.delete(folder + "c.csv")
    assert clock.advance(7200) == []


def test_tables_fire_on_any_or_all_with_their_commits(flowbench, request):
    clock = Clock(flowbench)
    clock.switch(True)
    request.addfinalizer(lambda: clock.switch(False))
    a, b = "main.watched.a", "main.watched.b"
    rows_of(clock.sdk, "CREATE SCHEMA main.watched")
    rows_of(clock.sdk, f"CREATE TABLE {a} AS SELECT 1 AS n")
    mine = []

    def watching(shows, tables, **options):
        settings = {"table_names": tables, "wait_after_last_change_seconds": 3600} | options
        mine.append(clock.job(shows.replace("{{", "{{job.trigger.table_update."), trigger={"table_update": settings}))
        return mine[-1]

    def fired():
        runs = {clock.sdk.jobs.get_run(run).job_id: run for run in clock.advance(3600)}
        return {job: clock.shown(run) for job, run in runs.items() if job in mine}

    one = watching("{{version}} {{commit_timestamp.iso_datetime}}", [a])
    either = watching("{{updated_tables}}", [a, b], condition="ANY_UPDATED")
    both = watching("{{`" + a + "`.version}} {{`" + b + "`.version}}", [a, b], condition="ALL_UPDATED")
    assert clock.entry(both)["problem"] == f"The table {b} does not exist yet."
    rows_of(clock.sdk, f"ALTER TABLE {a} SET TBLPROPERTIES ('note' = '\"dataChange\":true')")
    assert fired() == {}

    rows_of(clock.sdk, f"INSERT INTO {a} VALUES (2)")
    version, time = rows_of(clock.sdk, f"DESCRIBE HISTORY {a} LIMIT 1")[0][:2]
    committed = datetime.fromisoformat(time).replace(tzinfo=None).isoformat(timespec="milliseconds")
    assert fired() == {one: f"{version} {committed}", either: f'["{a}"]'}

    rows_of(clock.sdk, f"OPTIMIZE {a}")
    rows_of(clock.sdk, f"CREATE TABLE {b} AS SELECT 1 AS n")
    assert fired() == {either: f'["{b}"]', both: "2 0"}
    assert clock.ended(clock.runs(both)[0]).trigger == TriggerType.TABLE


def test_a_continuous_job_starts_again_and_backs_off(clock):
    def pauses(**settings):
        """The seconds from the end of its second, third and fourth run to the next."""
        job = clock.job(continuous={"pause_status": "UNPAUSED"}, **settings)
        clock.ended(wait_until(lambda: clock.runs(job), 30)[0])
        found = []
        for _ in range(3):
            [run] = clock.advance(3600)
            ended = clock.ended(run)
            offset_ms = clock.status()["now_ms"] - datetime.now(UTC).timestamp() * 1000
            found.append(round((clock.entry(job)["next_ms"] - offset_ms - ended.end_time) / 10_000) * 10)
        assert ended.trigger == TriggerType.CONTINUOUS
        clock.sdk.jobs.delete(job)
        return found

    assert pauses() == [10, 10, 10]
    assert pauses(tasks=[FAILING]) == [40, 80, 160]


def test_a_restart_keeps_the_switch_the_clock_and_what_was_seen(clock):
    folder = clock.volume("kept")
    daily = clock.job(trigger={"periodic": {"interval": 1, "unit": "DAYS"}})
    arrival = {"url": folder, "wait_after_last_change_seconds": 600}
    answered = clock.job(trigger={"file_arrival": arrival})
    waiting = clock.job(trigger={"file_arrival": arrival | {"wait_after_last_change_seconds": 7200}})
    clock.upload(folder + "a.csv")
    clock.ended(*clock.advance(3600))
    before = clock.status()

    clock.restart()
    after = clock.status()
    assert after["enabled"]
    assert after["now_ms"] >= before["now_ms"]
    assert after["jobs"] == before["jobs"]
    assert [clock.ended(run).job_id for run in clock.advance(23 * 3600)] == [waiting, daily]
    assert len(clock.runs(answered)) == 1


def test_times_that_pass_during_a_stop_are_not_made_up(clock):
    periodic = clock.job(trigger=HOURLY)
    first_ms = clock.entry(periodic)["next_ms"]
    soon = datetime.now(UTC) + timedelta(hours=2)
    cron = clock.job(schedule=schedule(f"0 0 {soon.hour} * * ?"))
    missed_ms = clock.entry(cron)["next_ms"]
    clock.program("stop")
    # Nothing else can move the clock of a workspace that is not running.
    with closing(sqlite3.connect(clock.program.home / "workspace" / "state.sqlite")) as state, state:
        later = json.dumps({"enabled": True, "offset_ms": 5.5 * HOUR_MS})
        state.execute("UPDATE objects SET json = ? WHERE kind = 'trigger_clock'", [later.encode()])

    clock.restart()
    assert clock.advance(0) == clock.runs(periodic) == clock.runs(cron) == []
    assert clock.entry(periodic)["next_ms"] == first_ms + 5 * HOUR_MS
    assert clock.entry(cron)["next_ms"] == missed_ms + 24 * HOUR_MS


def test_what_cannot_fire_says_why(tmp_path, request):
    program = Flowbench(tmp_path / "home", JAVA_HOME="", PATH=str(tmp_path))
    request.addfinalizer(lambda: program("stop"))
    clock = Clock(program)
    clock.switch(True)
    reasons = {
        "need Java": {"schedule": schedule("0 0 6 * * ?")},
        "model trigger": {"trigger": {"model": {"condition": "MODEL_CREATED"}}},
        "neither in a volume": {"trigger": {"file_arrival": {"url": "/tmp/landing"}}},
    }
    for reason, settings in reasons.items():
        assert reason in clock.entry(clock.job(**settings))["problem"]
    with pytest.raises(InvalidParameterValue, match="has 5 fields"):
        clock.job(triggers=[{"schedule": schedule("0 6 * * *")}])


def test_a_run_keeps_whom_it_told_through_a_repair_and_a_restart(clock):
    task = {
        "task_key": "show",
        "condition_task": {"op": "GREATER_THAN", "left": "{{job.parameters.n}}", "right": "1"},
        "webhook_notifications": {"on_failure": [{"id": "pager"}]},
    }
    mail = {"on_start": ["team@example.com"], "on_success": ["team@example.com"]}
    job = clock.job(tasks=[task], parameters=[{"name": "n", "default": "no number"}], email_notifications=mail)
    run = clock.ended(clock.sdk.jobs.run_now(job).run_id).run_id
    told = ["email on_start team@example.com", "webhook on_failure pager show"]
    assert clock.told(run) == told

    clock.sdk.jobs.repair_run(run, rerun_all_failed_tasks=True, job_parameters={"n": "2"})
    clock.ended(run)
    clock.sdk.jobs.delete(job)
    clock.restart()
    assert clock.told(run) == [*told, "email on_success team@example.com"]


def test_a_scenario_can_expect_that_a_failure_would_page_someone(flowbench, tmp_path):
    task = notebook_task("load", webhook_notifications={"on_failure": [{"id": "pager"}]})
    job = {"tasks": [task], "email_notifications": {"on_failure": ["oncall@example.com"]}}
    write_bundle(tmp_path, {"job": job}, {"load.py": notebook("raise ValueError('no rows')")})
    paged = [
        {"recipient": "oncall@example.com", "event": "on_failure", "channel": "email"},
        {"recipient": "pager", "event": "on_failure", "channel": "webhook", "task": "load"},
    ]
    record = flowbench.run_scenario(tmp_path, expect={"result": "FAILED", "notifications": paged})
    assert record["notifications"] == paged
    copy = json.loads(flowbench("plan", "job.flowbench.yml", "--json", cwd=tmp_path).stdout)["settings"]
    assert "email_notifications" not in copy
    assert "webhook_notifications" not in copy["tasks"][0]

    (tmp_path / "load.py").write_text(notebook("pass"))
    record = flowbench.run_scenario(tmp_path, status=1, expect={"notifications": paged})
    assert record["failures"][0]["path"].startswith("notifications")


def test_a_scenario_cannot_turn_triggers_on(own_flowbench, tmp_path):
    code = """
        from databricks.sdk import WorkspaceClient
        with fails("token is missing or wrong"):
            WorkspaceClient().api_client.do("POST", "/api/flowbench/1/triggers/set", body={"enabled": True})
    """
    own_flowbench.run_notebook(tmp_path, code)
    assert Clock(own_flowbench).status()["enabled"] is False
