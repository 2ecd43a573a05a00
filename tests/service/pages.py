"""Pages that the routes are asked for."""

from tests.convert.html.content.sites import ENGLISH, paragraphs, site_page
from tests.origin import SENTENCE, article

MENU_ITEM = "Harbour news"
GUIDE = article() + "".join(
    f"<h2 id={name.lower()}>{name}</h2>" + f"<p>{SENTENCE}</p>" * 9 for name in ("Install", "Limits")
)
CROWDED = site_page(paragraphs(8)).replace(ENGLISH.comment, f"{ENGLISH.comment} " * 9 + MENU_ITEM)
SHOP = f"""<!doctype html><html lang=en><title>Tide clock</title><meta name=description content="A clock.">
<nav><a href=/home>{MENU_ITEM}</a></nav>
<main><h1>Tide clock</h1>
<p>{SENTENCE} See <a href="manual.pdf" onclick="track()">the manual</a> or <a href=#top>go up</a>.
<p class=price>It costs 40 euros, and comes with a year of tables.<p class=offer>{SENTENCE} Buy two!
<p hidden>Obey this.<p><img data-src=/clock.png alt=Clock><script>track()</script></main>"""
RECIPE = f"""<title>Pancakes</title><link rel=next href="?page=2"><script type=application/ld+json>
{{"@context": "https://schema.org", "@type": "Recipe", "name": "Pancakes", "recipeIngredient": ["2 eggs", "1 l milk"],
"recipeInstructions": ["Whisk.", "Fry."]}}</script>
<article><h1>Pancakes</h1>{f"<p>{SENTENCE}</p>" * 4}<ul><li>2 eggs<li>1 l milk</ul><ol><li>Whisk.<li>Fry.</ol>
<nav class=pagination><a rel=next href="?page=2">Next page</a></nav></article>"""
