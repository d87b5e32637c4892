# A weather station, with a short report on each hour. The events are simulated.
# For real ones, leave out the source, take “demo-” off the names, and send events of the same shape.
kind: source
name: demo-weather
type: simulator
scenario: weather
topic: demo-weather
---
kind: app
name: demo-weather
timeZone: UTC
ingress:
  topic: demo-weather
  time: datetime
  egresses:
    - dataset: demo-weather-readings
contexts:
  - name: place
    key: { place: name }
    operations:
      - name: hourly
        window: 1h
        fields:
          minTemperature: MIN(main.temp)
          maxTemperature: MAX(main.temp)
          meanTemperature: AVG(main.temp)
          temperatureDeviation: STDDEV_POP(main.temp)
          firstPressure: FIRST(main.pressure)
          lastPressure: LAST(main.pressure)
          minPressure: MIN(main.pressure)
          maxPressure: MAX(main.pressure)
          meanPressure: AVG(main.pressure)
          pressureDeviation: STDDEV_POP(main.pressure)
          minHumidity: MIN(main.humidity)
          maxHumidity: MAX(main.humidity)
          meanHumidity: AVG(main.humidity)
          humidityDeviation: STDDEV_POP(main.humidity)
          minWind: MIN(wind.speed)
          maxWind: MAX(wind.speed)
          meanWind: AVG(wind.speed)
          windDeviation: STDDEV_POP(wind.speed)
          minCloudCover: MIN(clouds.all)
          maxCloudCover: MAX(clouds.all)
          meanCloudCover: AVG(clouds.all)
          cloudCoverDeviation: STDDEV_POP(clouds.all)
        egresses:
          - dataset: demo-weather-hours
            enrich: &report
              - as: report
                # Rules write it until you add a model's connection here, such as “connection: writer”.
                ai:
                  prompt: >-
                    Write a newspaper’s weather report on the past hour in {{ place }}: three sentences, in the past tense.
                    The temperature was from {{ ROUND(minTemperature, 1) }} °C to {{ ROUND(maxTemperature, 1) }} °C,
                    and {{ ROUND(meanTemperature, 1) }} °C on average.
                    The wind averaged {{ ROUND(meanWind, 1) }} m/s, and reached {{ ROUND(maxWind, 1) }} m/s.
                    Cloud cover was from {{ minCloudCover }}% to {{ maxCloudCover }}%, and humidity averaged {{ ROUND(meanHumidity) }}%.
                    Pressure was {{ firstPressure }} hPa at first, and {{ lastPressure }} hPa at the end.
          # The same prompt is answered from the cache, so this costs nothing more.
          - topic: demo-weather-reports
            enrich: *report
---
kind: dataset
name: demo-weather-readings
description: A reading every two minutes.
measures:
  temperature:
    expression: AVG(main.temp)
    label: Temperature
    format: { unit: °C, decimals: 1 }
    good: neither
  wind:
    expression: AVG(wind.speed)
    label: Wind
    format: { unit: m/s, decimals: 1 }
    good: neither
  cloudCover:
    expression: AVG(clouds.all) / 100
    label: Cloud cover
    format: percent
    good: neither
---
kind: dashboard
name: demo-weather
title: Weather
description: A simulated station in Southampton, with a report on each hour.
dataset: demo-weather-readings
range: 24h
timeZone: UTC
tiles:
  - { type: kpi, title: Temperature, measure: LAST(main.temp), format: { unit: °C, decimals: 1 }, compare: none }
  - { type: kpi, title: Wind, measure: LAST(wind.speed), format: { unit: m/s, decimals: 1 }, compare: none }
  - { type: kpi, title: Humidity, measure: LAST(main.humidity) / 100, format: percent, compare: none }
  - { type: kpi, title: Pressure, measure: LAST(main.pressure), format: { unit: hPa }, compare: none }

  - { type: timeseries, title: Temperature over time, measure: temperature, every: 2m, width: 7, height: 3 }
  - { type: texts, title: Hourly report, dataset: demo-weather-hours, field: report, width: 5, height: 6 }
  - { type: timeseries, title: Wind over time, measure: wind, every: 2m, width: 4, height: 3 }
  - { type: timeseries, title: Cloud cover over time, measure: cloudCover, every: 2m, style: area, width: 3, height: 3 }
