"""The sandbox tab, the feedback form and the host's drop counters, in a real page."""

from msgspec.structs import replace

from driftlands.world.entries import Stack
from tests.support.homestead import CHEST, come_home, settled_world
from tests.support.processes import hosting, save_world


def test_a_sandbox_gives_docks_spawns_and_heals(open_page, tmp_path):
    with hosting("--world", tmp_path, "--sandbox") as host:
        ada = open_page().join(host.link, "Ada")
        ada.page.keyboard.press("KeyI")
        ada.click("Sandbox")
        ada.click("Give Iron Pick")
        ada.until("mirror.bag[0]?.gear")

        ada.click("Husk")
        ada.expect("Cross to a land first")
        ada.click("Lantern Bog")
        bog = "mirror.ground.lands.find((land) => land.template === 'bog')"
        ada.expect("Lantern Bog has docked")
        ada.until(f"{bog} && session.tides.read(performance.now())[{bog}.socket].amber > 0.99")

        ada.read(f"session.body.place({bog}.nodes[0])")
        ada.until(f"Math.abs(mirror.rows.Transform.get(session.bodyId).x - {bog}.nodes[0].x) < 1")
        before = ada.read("mirror.rows.EnemyRow.size")
        ada.page.locator("[data-key='spawn dummy']").click()
        ada.until(f"mirror.rows.EnemyRow.size === {before + 1}")
        ada.click("Heal me")
        ada.expect("Healed")


def test_a_playtest_ends_with_the_form(open_page, tmp_path):
    with hosting("--world", tmp_path, "--profile", "playtest") as host:
        ada = open_page().join(host.link, "Ada")
        ada.page.keyboard.press("Escape")
        assert ada.button("Sandbox").count() == 0
        ada.click("Leave this world")
        ada.page.get_by_label("Anything else?").press_sequentially("I like it, <b>wasd</b> 🦀")
        for question, answer in (("responsive", "Yes"), ("stutter", "No")):
            ada.page.get_by_role("group", name=question).get_by_text(answer).click()
        ada.click("Send")
        ada.expect("Thank you")
        answers = {"responsive": True, "others_stuttered": False, "fun": None}
        host.wait_for("feedback", name="Ada", comment="I like it, <b>wasd</b> 🦀", **answers)
        ada.page.get_by_label("Anything else?").fill("P.S.")
        ada.expect("Skip and leave")
        ada.page.keyboard.type(" More!")
        ada.page.keyboard.press("Enter")
        host.wait_for("feedback", comment="P.S. More!", **answers)
        ada.click("Leave now")
        host.wait_for("player_left")


def test_the_overlay_counts_what_the_host_turned_away(open_page, tmp_path):
    with hosting("--world", tmp_path) as host:
        ada = open_page().join(host.link, "Ada")
        ada.page.keyboard.press("F3")
        ada.read("[1, 2].forEach(() => session.submit({ type: 'Demolish', instance: 99 }))")
        ada.expect("2 rejected Demolish: NoSuchStructure")
        ada.page.keyboard.press("Escape")
        ada.click("Give feedback")
        ada.expect("How is it going?")


def test_a_chest_that_left_the_config_can_be_emptied(open_page, tmp_path):
    world = settled_world("Ada", stored=(Stack("sand", 2),))
    save_world(tmp_path, replace(world, structures=(replace(CHEST, kind="coffer"),)))
    with hosting("--world", tmp_path) as host:
        ada = come_home(open_page(), host)
        ada.until("session.usable")
        ada.page.keyboard.press("KeyE")
        ada.expect("Old chest")
        ada.click("Store all materials")
        ada.expect("That chest is full")
        ada.page.get_by_role("button", name="Sea Sand").click(modifiers=["Shift"])
        ada.until(f"mirror.rows.ChestRow.get({CHEST.instance}).stacks.length === 0")
