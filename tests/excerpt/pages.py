from fetchwell import Page
from fetchwell.excerpt import Index, Part


def select(markdown, anchors=None, **wanted):
    page = Page(url="http://127.0.0.1/", title="", markdown=markdown, anchors=anchors or {})
    return Index(markdown).select(page, Part(**wanted))


def parts(markdown, **wanted):
    """Every part in turn, as a reader who follows next_start_index gets them."""
    found = [select(markdown, **wanted)]
    while (start := found[-1].next_start_index) is not None:
        found.append(select(markdown, start_index=start, **wanted))
    return found


def codes(page):
    return [notice.code for notice in page.notices]


def filler(count, topic="harbour"):
    return "\n\n".join(f"Paragraph {n} is about the {topic}, and says little that is new." for n in range(count))


MANUAL = f"""Read this first.

# Manual

{filler(3)}

## Install

Run the installer.

### Options

Pass `--quiet`.

```sh
# not a heading
install --quiet
```

## Use

{filler(60, "tides")}

### Options

The zeppelin mooring fee is twelve crowns.

## C++

Link the library.

## C#

Add the package.

## The [`read_url`](http://127.0.0.1/x) **tool**

It reads."""

GUIDE = """# Visiting the island

The island lies three miles from the coast. It has been a nature reserve since the lighthouse was closed.

## Crossing

The ferry leaves at nine and at two, and takes half an hour. It does not sail when the wind is above force six.

The price of a return ticket is twelve crowns, which you pay on board. We take cards, but no foreign notes.

Cars may be parked behind the boatyard for the whole day. The gate there is locked from midnight until five.

## On the island

Dogs are welcome if they are kept on a lead. Please keep them away from the cliffs, where the puffins nest.

Children under six must wear a life jacket on the jetty. The warden lends them out at the hut by the steps.

A physician calls on Mondays and Thursdays. At other times, the warden can radio the mainland for a lifeboat.

The old keeper's cottage is now a museum, with the lamp, the logbooks and photographs of the great storm.

The path around the shore is four miles long and often muddy. Stout boots are better than wellingtons."""
