"""docs/game.md and docs/voyage.md quote the shipped config."""

from pathlib import Path

from tests.support.stage import content_with

GUIDE = [Path(__file__).parents[2] / "docs" / name for name in ("game.md", "voyage.md")]


def test_the_guide_has_the_shipped_numbers_and_names():
    content, text = (
        content_with(),
        " ".join(word for page in GUIDE for word in page.read_text("utf-8").split()),
    )
    player, tide = content.player, content.tide
    facts = [
        f"stays for {tide.window_s / 3600:g} hours",
        f"docks every {(tide.window_s + tide.gap_s) / tide.sockets / 3600:g},",
        f"back after {content.combat.enemy_respawn_s / 60:g} minutes",
        f"for {player.bleed_out_s:g} seconds",
        f"revive you in {player.revive_s:g},",
        f"bag has {player.bag_slots} slots",
        *(f"with {frame.hp} health" for frame in content.frames.values()),
        *(f"| {spark.title} |" for spark in content.sparks.values()),
        *(
            f"| {content.enemies[kind].title} |"
            for land in content.lands.values()
            for kind in (*land.enemies, *land.roamers, *land.hazards)
        ),
        *(f"| {omen.title} |" for omen in content.omens.values()),
        f"Erupts every {content.enemies['geyser'].period_s:g} seconds",
        f"keeps {player.logbook.entries} entries",
        f"after {player.logbook.away_s / 60:g} minutes",
    ]
    first_costs = [content.structures[name].cost for name in ("chest", "workbench")]
    for cost in (content.recipes["stone_pick"].inputs, *first_costs):
        facts += [f"{count} {item}" for item, count in cost.items()]
    assert [fact for fact in facts if fact not in text] == []
