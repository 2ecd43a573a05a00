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
