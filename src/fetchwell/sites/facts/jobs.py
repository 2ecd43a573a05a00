"""The terms of a job."""

from fetchwell.sites.embedded import Data
from fetchwell.sites.facts.completion import Completion
from fetchwell.sites.facts.fields import Facts, amount, code, currency, moment, name_of, place


def read(job: Data, text: Completion) -> Facts:
    salary = job["baseSalary"].first
    pay = salary["value"].first
    return {
        "type": "JobPosting",
        "name": text.if_shown(name_of(job)),
        "employer": text.if_shown(name_of(job["hiringOrganization"], 60)),
        "location": place(job["jobLocation"], text.if_shown),
        "remote": code(job["jobLocationType"]) == "TELECOMMUTE",
        "employment_type": code(job["employmentType"]),
        "salary": amount(pay["value"] or pay["minValue"] or pay or salary),
        "highest_salary": amount(pay["maxValue"]),
        "currency": currency(salary["currency"] or job["salaryCurrency"]),
        "salary_period": code(pay["unitText"] or salary["unitText"]),
        "posted": moment(job["datePosted"]),
        "valid_through": moment(job["validThrough"]),
    }
