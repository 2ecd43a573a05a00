"""When and where an event takes place."""

from fetchwell.sites.embedded import Data
from fetchwell.sites.facts.completion import Completion
from fetchwell.sites.facts.fields import Facts, code, moment, name_of, place
from fetchwell.sites.facts.offers import offer, prices_in


def read(event: Data, text: Completion) -> Facts:
    return {
        "type": "Event",
        "name": text.if_shown(name_of(event)),
        "start": moment(event["startDate"]),
        "end": moment(event["endDate"]),
        "status": code(event["eventStatus"]),
        "location": place(event["location"], text.if_shown),
        "organizer": text.if_shown(name_of(event["organizer"], 60)),
        **offer(event, prices_in(text.shown.text.plain)),
    }
