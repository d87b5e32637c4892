"""Prophet's side of the forecast benchmark, with its default settings. Series come in, and outcomes go out, as JSON."""
import json
import logging
import os
import sys
import time

logging.disable(logging.ERROR)

import pandas
from prophet import Prophet


def cpu_seconds():
    """With that of child processes, since Stan fits in one."""
    return sum(os.times()[:4])


job = json.load(sys.stdin)
outcomes = []
for series in job["series"]:
    frame = pandas.DataFrame({"ds": pandas.to_datetime(series["times"], unit="ms"), "y": series["values"], **series["inputs"]})
    began, cpu = time.perf_counter(), cpu_seconds()
    model = Prophet()
    for name in series["inputs"]:
        model.add_regressor(name)
    ahead = model.fit(frame[: job["past"]]).predict(frame[job["past"] :].drop(columns="y"))
    outcomes.append({"ms": 1000 * (time.perf_counter() - began), "cpuMs": 1000 * (cpu_seconds() - cpu), "forecasts": ahead["yhat"].tolist()})
json.dump(outcomes, sys.stdout)
