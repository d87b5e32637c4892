"""Prophet's side of the forecast benchmark, with its default settings. Series come in, and outcomes go out, as JSON."""
import json
import logging
import sys
import time

logging.disable(logging.ERROR)

import pandas
from prophet import Prophet

job = json.load(sys.stdin)
outcomes = []
for series in job["series"]:
    frame = pandas.DataFrame({"ds": pandas.to_datetime(series["times"], unit="ms"), "y": series["values"], **series["inputs"]})
    began = time.perf_counter()
    model = Prophet()
    for name in series["inputs"]:
        model.add_regressor(name)
    ahead = model.fit(frame[: job["past"]]).predict(frame[job["past"] :].drop(columns="y"))
    outcomes.append({"ms": 1000 * (time.perf_counter() - began), "forecasts": ahead["yhat"].tolist()})
json.dump(outcomes, sys.stdout)
