# A town's hire bikes, with the next day's journeys forecast from the weather. The events are simulated.
# For real ones, leave out the sources, take “demo-” off the names, and send events of the same shape.
kind: source
name: demo-bike-weather
type: simulator
scenario: bike-weather
topic: demo-BIKESHARING.WEATHER
---
kind: source
name: demo-bikes
type: simulator
scenario: bikes
topic: demo-BIKESHARING.LOCATION
---
kind: app
name: demo-bike-weather
timeZone: UTC
ingress:
  topic: demo-BIKESHARING.WEATHER
  time: time
  transformer:
    set:
      sky: type.description
      feelsLike: temperature.feelslike
    keep: [sky, feelsLike, humidity, windSpeed]
  egresses:
    # A newer forecast for an hour replaces the older.
    - { dataset: demo-bike-weather, key: _time }
---
kind: app
name: demo-bikes
timeZone: UTC
ingress:
  topic: demo-BIKESHARING.LOCATION
  selector: usertype <> 'HEARTBEAT'
  time: time
  transformer:
    set:
      area: >-
        CASE WHEN location.latitude >= 51.5 THEN IF(location.longitude < -0.11, 'Old Town', 'University')
        ELSE IF(location.longitude < -0.11, 'Riverside', 'Docks') END
    drop: [time]
  egresses:
    - dataset: demo-bike-locations
contexts:
  - name: journey
    key: { journeyid: journeyid }
    operations:
      - name: ride
        window: { gap: 30m }
        fields:
          usertype: FIRST(usertype)
          area: FIRST(area)
          bikeid: FIRST(bikeid)
          rideMs: MAX(_time) - MIN(_time)
        egresses:
          - dataset: demo-journeys
  - name: riders
    key: { usertype: usertype }
    operations:
      - name: hourly
        window: 1h
        fields:
          journeys: COUNT(DISTINCT journeyid)
          weekend: IS_WEEKEND(_time)
          holiday: IS_HOLIDAY(_time, 'GB-ENG')
        egresses:
          - dataset: demo-journeys-hourly
            enrich:
              - as: weather
                lookup: { dataset: demo-bike-weather, asOf: true, wait: 10s, fields: [sky, feelsLike] }
  - name: bike
    key: { bikeid: bikeid }
    operations:
      - name: latest
        fields:
          battery: LAST(battery)
          area: LAST(area)
          seen: MAX(_time)
        egresses:
          - dataset: demo-bikes
---
kind: dataset
name: demo-journeys
description: Each journey, dated and placed by its start.
measures:
  journeys:
    expression: COUNT(*)
    label: Journeys
---
kind: forecast
name: demo-journeys
title: Journeys
description: Journeys begun in each of the next 24 hours, by type of user, from the calendar and the weather forecast.
dataset: demo-journeys
measure: journeys
every: 1h
horizon: 24
by: [usertype]
holidays: GB-ENG
inputs:
  - dataset: demo-bike-weather
    fields:
      weather: LAST(sky)
      temperature: AVG(feelsLike)
backtest: 72
egresses:
  - topic: demo-BIKESHARING.PREDICTIONS
---
kind: forecast
name: demo-journeys-by-area
title: Journeys by part of town
description: The same for each part of town, where trouble shows that the town’s total would hide.
dataset: demo-journeys
measure: journeys
every: 1h
horizon: 6
by: [area]
holidays: GB-ENG
inputs:
  - dataset: demo-bike-weather
    fields:
      weather: LAST(sky)
      temperature: AVG(feelsLike)
backtest: 54
---
# The forecast knows the weather, so a lull that rain explains is no incident.
kind: alert
name: demo-fewer-journeys
title: Far fewer journeys than forecast
description: Check the docks in that part of town.
dataset: demo-journeys
by: [area]
when: { type: forecast, forecast: demo-journeys-by-area, margin: 2, direction: down }
fireAfter: 2
---
kind: dashboard
name: demo-town-bikes
title: Bike hire
description: A town’s hire bikes, and how many journeys are coming.
dataset: demo-journeys
range: 24h
timeZone: UTC
tiles:
  - type: kpi
    title: Journeys
    measure: journeys
    compare: week
    target: { value: 1100, per: day, forecast: demo-journeys }
  - { type: kpi, title: Bikes out, dataset: demo-bike-locations, measure: COUNT(DISTINCT bikeid), range: 15m }
  - { type: kpi, title: Usual ride, measure: MEDIAN(rideMs), format: duration, good: neither }
  - { type: kpi, title: Low on battery, dataset: demo-bikes, measure: COUNT(*), where: battery < 15, range: all }

  - { type: forecast, title: Forecast against actual, forecast: demo-journeys, width: 12 }

  - { type: timeseries, title: Journeys by part of town, measure: journeys, split: area, style: bars }
  - { type: breakdown, title: Demand by part of town, measure: journeys, by: [area, usertype], compare: week }

  - type: table
    title: Bikes to charge
    dataset: demo-bikes
    where: battery < 15
    range: all
    width: 6
    rows: 6
    columns:
      - { field: bikeid, label: Bike }
      - { field: area, label: Part of town }
      - { field: seen, label: Last seen }
      - { field: battery, label: Battery, format: { unit: '%' }, sort: ascending }
  - type: table
    title: Hour by hour
    dataset: demo-journeys-hourly
    width: 6
    rows: 6
    columns:
      - { field: _time, label: Hour }
      - { field: usertype, label: Users }
      - { field: weather.sky, label: Weather }
      - { field: journeys, label: On the road }
