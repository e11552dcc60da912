"""`preview.html`: the lands and the recipe tree of a config, seen without playing to them."""

from importlib import resources

from driftlands.content.model import Content
from driftlands.playtest import page
from driftlands.playtest.preview.lands import lands_section
from driftlands.playtest.preview.recipes import recipes_section


def render_preview(content: Content, seeds: int) -> bytes:
    style = resources.files(__package__).joinpath("preview.css").read_text(encoding="utf-8")
    return page.document(
        "Driftlands config preview",
        f"{len(content.lands)} lands, {len(content.recipes)} recipes "
        f"and {len(content.structures)} structures",
        f"Config version {content.config_version} · "
        "<a href=#lands>Lands</a> · <a href=#recipes>Recipes</a>",
        f"<style>{style}</style>{lands_section(content, seeds)}{recipes_section(content)}",
    )
