"""The C# client, its sample and its package, against real hosts."""

import json
import re
import socket
import zipfile
from contextlib import ExitStack

from driftlands.conformance.state import host_state
from driftlands.playtest.replay import Replay
from tests.conformance.test_kit import in_order
from tests.releases.builds import TODAY
from tests.releases.conftest import release  # noqa: F401 (fixture)
from tests.support.dotnet import SOURCE, program
from tests.support.operating import cli_json
from tests.support.pilot import Pilot, frugal_context
from tests.support.processes import PATIENCE_S, hosting, write_overlay
from tests.support.relay import relaying

RTT_S = 0.18
FEW_FRAMES = (
    "window.requestAnimationFrame = (draw) => setTimeout(() => draw(performance.now()), 400)"
)
NEW_PROJECT = """<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <TargetFramework>net8.0</TargetFramework>
    <ImplicitUsings>enable</ImplicitUsings>
    <Nullable>enable</Nullable>
    <TreatWarningsAsErrors>true</TreatWarningsAsErrors>
  </PropertyGroup>
  <ItemGroup><PackageReference Include="Driftlands.Client" Version="*" /></ItemGroup>
</Project>"""


def quick_gym(tmp_path):
    """With nothing that fights back, and fast legs."""
    lands = {
        name: {"enemies": {"husk": None, "leviathan": None}}
        for name in ("gym_coral", "gym_sand", "gym_slate")
    }
    overlay = write_overlay(tmp_path / "config", lands=lands, frames={"harpooner": {"speed": 12}})
    return ("--world", tmp_path / "world", "--profile", "gym", "--config", overlay)


def broken_rules(host):
    return [line["rule"] for line in host.logged("refused") if line["action"] != "rejected"]


def next_report(process):
    line = process.stdout.readline()
    assert line, process.stderr.read()
    return json.loads(line)


def test_it_plays_beside_a_browser_and_a_bot_and_comes_back_after_a_restart(
    dotnet, browser, tmp_path
):
    gym, recording = quick_gym(tmp_path), tmp_path / "after.rec"
    with ExitStack() as stack:

        def started(process):
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        host = stack.enter_context(hosting(*gym, "--sandbox", "--seed", "1"))
        relay = stack.enter_context(relaying(host.port, RTT_S))
        context = stack.enter_context(frugal_context(browser))
        context.add_init_script(FEW_FRAMES)
        started(TODAY.start("-m", "driftlands", "bots", host.link, "--count", 1))
        pilot = Pilot(context.new_page()).join(host.link, "Cy")
        host.wait_for("player_joined", 2)
        slow_link = host.link.replace(f":{host.port}/", f":{relay.port}/")
        sharp = started(dotnet.start(program("Probe"), "evening", slow_link))

        played = next_report(sharp)
        pilot.until("mirror.all('StructureRow').some(({x, y}) => x === -2 && y === 3)")
        assert host.stop() == 0
        with hosting(*gym, "--port", host.port, "--record", recording) as restarted:
            back = next_report(sharp)
            assert restarted.stop() == 0

    assert min(played["harvests"], played["hits"], played["rope"]) >= 1
    assert played["forks"] == {"predicted": 3, "adopted": 3}
    assert played["refusal"] == "That isn't there any more."
    assert played["RttS"] >= RTT_S
    assert len(played["company"]) == 3 and {"Cy", "Sharp"} < set(played["company"])
    assert broken_rules(host) == ["data_hash"]  # it came with another host's content
    assert broken_rules(restarted) == []
    assert (back["drops"], back["isOnGameThread"]) == ([1001], True)
    with recording.open("rb") as file:
        replay = Replay(file)
        replay.run(until=back["tick"])
    assert (replay.tick, replay.diverged_at) == (back["tick"], None)
    mirrored = back["state"] | {"rows": in_order(back["state"]["rows"])}
    assert mirrored == host_state(replay._actors.view, back["player"])
    assert {"StructureRow", "SparkShapeRow", "EnemyRow"} <= mirrored["rows"].keys()


def test_the_sample_plays_by_itself_on_the_released_host(dotnet, release, tmp_path):  # noqa: F811
    with release.hosting(*quick_gym(tmp_path)) as host:
        said, _ = dotnet.run(program("Sample"), host.link, "--auto", "--seconds", 12)
        assert host.wait_for("player_left")["reason"] == "left"
        assert host.stop() == 0
    report = json.loads(said)
    assert report["joined"] is True and report["harvests"] > 0
    assert broken_rules(host) == []


def test_the_sample_says_in_words_why_it_cannot_play(dotnet):
    def complaint(*arguments, status):
        return dotnet.run(program("Sample"), *arguments, status=status)[1]

    assert "eight-character join code" in complaint("http://127.0.0.1:1/", "--auto", status=2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        link = f"127.0.0.1:{deaf.getsockname()[1]}/#ABCD2345"
        assert "Could not reach 127.0.0.1" in complaint(link, "--auto", status=1)


def test_a_new_project_runs_the_manuals_example_from_the_packed_library(dotnet, tmp_path):
    """It has to wait to be approved, too."""
    feed, project, world = tmp_path / "packages", tmp_path / "gatherer", tmp_path / "world"
    dotnet.run("pack", SOURCE / "Driftlands.Client", "--no-build", "-o", feed)
    with zipfile.ZipFile(*feed.glob("*.nupkg")) as package:
        assert "lib/netstandard2.1/Driftlands.Client.xml" in package.namelist()
        assert b"<dependency " not in package.read("Driftlands.Client.nuspec")
    manual = (SOURCE.parents[1] / "docs/dotnet.md").read_text("utf-8")
    project.mkdir()
    (project / "gatherer.csproj").write_text(NEW_PROJECT)
    (project / "Program.cs").write_text(re.search(r"(?s)```csharp\n(.*?)```", manual)[1])
    unshared = {"NUGET_PACKAGES": str(tmp_path / "restored")}
    dotnet.run("build", project, "--source", feed, "-o", project / "out", settings=unshared)

    with hosting(*quick_gym(tmp_path)) as host:
        cli_json("admin", "configure", "--joining", "approved", "--world", world)
        with dotnet.start(project / "out/gatherer.dll", host.link) as gatherer:
            try:
                host.wait_for("player_waiting")
                cli_json("admin", "approve", "Gatherer", "--world", world)
                said, trouble = gatherer.communicate(timeout=PATIENCE_S * 5)
            finally:
                gatherer.kill()
        assert gatherer.returncode == 0, trouble
        wrong_code = host.link.replace(host.join_code, "ABCD2345")
        _, complaint = dotnet.run(program("Sample"), wrong_code, "--auto", status=1)

    assert re.fullmatch(r"(Gathered \d+ [\w ]+\n){3}", said)
    assert complaint == "No world has that join code. Ask the host for the link.\n"
