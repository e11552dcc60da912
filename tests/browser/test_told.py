"""What a real page says of costs, damage, danger and loss."""

import json

from msgspec.structs import replace

from driftlands.config_files import load_content
from driftlands.content.layout import build_layout, finish
from driftlands.tide import Tide
from driftlands.world.entries import Stack
from tests.support.homestead import FAR_FUTURE, come_home, settled_world
from tests.support.processes import hosting, save_world

# Whether a hold of that many milliseconds would confirm a copy of a button.
HOLD_FOR = """async ([original, ms]) => {
  const presses = new (await import("./js/input/presses.js")).Presses();
  const button = document.body.appendChild(original.cloneNode());
  let confirmed = false;
  button.addEventListener("held", () => (confirmed = true));
  presses.begin("pad", button, 0);
  for (let heldMs = 0; heldMs < ms; heldMs += 50) presses.advance(50);
  button.remove();
  return confirmed;
}"""


def among_enemies_as_the_land_leaves():
    """The tide stands still there, half a minute before the end."""
    content, world = load_content(), settled_world("Ada")
    visit = Tide(1, content.tide, world.tide).forecast(FAR_FUTURE, 1)[0]
    layout = finish(build_layout(content, visit.docking))
    post, docking = layout.spawns[0], (layout.epoch, layout.socket, layout.cycle)
    ada = replace(world.players[0], x=post.x + 0.5, y=post.y + 0.5, docking=docking)
    return replace(
        world, tide=replace(world.tide, last_good_t=visit.closes_at - 30), players=(ada,)
    )


def test_a_fall_is_priced_first_and_itemised_after_until_it_is_dismissed(open_page, tmp_path):
    save_world(tmp_path / "world", among_enemies_as_the_land_leaves())
    overlay = tmp_path / "config"
    overlay.mkdir()
    (overlay / "frames.json").write_text(json.dumps({"harpooner": {"hp": 1}}))
    (overlay / "player.json").write_text(json.dumps({"bleed_out_s": 600, "respawn_s": 0.5}))
    with hosting(
        "--world", tmp_path / "world", "--config", overlay, "--accept-config-change"
    ) as host:
        ada = come_home(open_page(), host)
        ada.expect("is about to drift away")
        ada.expect("you wake at home and lose 10 Stone.")

        assert ada.page.evaluate(HOLD_FOR, [ada.button("Give up").element_handle(), 1000]) is False
        ada.hold("Give up", until="own.life !== 'downed'")
        ada.expect("The sea took 10 Stone.")
        ada.page.reload()
        ada.aboard().expect("The sea took 10 Stone.")
        ada.page.keyboard.press("KeyE")
        ada.page.get_by_text("The sea took").wait_for(state="hidden")


def test_a_zones_card_adds_up_its_pulses_and_a_full_bag_stops_a_craft(open_page, tmp_path):
    brimming = (Stack("fibre", 50),) * 9
    save_world(tmp_path / "world", settled_world("Ada", materials=brimming))
    with hosting("--world", tmp_path / "world") as host:
        ada = come_home(open_page(), host)
        ada.page.keyboard.press("KeyK")
        ada.hold("Bathynaut", until="own.frame === 'bathynaut'")
        ada.expect("55.2 damage over 4")

        ada.page.keyboard.press("KeyC")
        ada.click("Rope")
        ada.expect("Your bag is full.")
        assert ada.button("Craft Rope").get_attribute("aria-disabled") == "true"
