# A share's price, with each hour told in plain words. The events are simulated, and the company is made up.
# For real ones, leave out the source, take “demo-” off the names, and send events of the same shape.
kind: source
name: demo-stock
type: simulator
scenario: stock
topic: demo-stock
---
kind: app
name: demo-stock
timeZone: UTC
ingress:
  topic: demo-stock
  time: datetime
  egresses:
    - dataset: demo-stock-minutes
contexts:
  - name: stock
    key: { stock: stock }
    operations:
      - name: hourly
        window: 1h
        fields:
          volume: SUM(volume)
          meanPrice: AVG(close)
          low: MIN(low)
          high: MAX(high)
          open: FIRST(open)
          close: LAST(close)
          priceDeviation: STDDEV_POP(close)
          priceSampleDeviation: STDDEV_SAMP(close)
          priceVariance: VAR_POP(close)
          priceSampleVariance: VAR_SAMP(close)
        egresses:
          - dataset: demo-stock-hours
            enrich: &story
              - as: story
                # Rules write it until you add a model's connection here, such as “connection: writer”.
                ai:
                  prompt: >-
                    In one hour, the share {{ stock }} opened at ${{ open }} and closed at ${{ close }}.
                    Its lowest price was ${{ low }}, its highest ${{ high }} and its average ${{ ROUND(meanPrice, 2) }},
                    with a standard deviation of ${{ ROUND(priceDeviation, 2) }}. In all, {{ volume }} shares were traded.
                    Tell of that hour in two or three sentences, for a reader who knows no jargon. Give no advice.
          # The same prompt is answered from the cache, so this costs nothing more.
          - topic: demo-stock-stories
            enrich: *story
---
kind: dashboard
name: demo-stock
title: Stock
description: A made-up company’s share, and each hour in plain words.
dataset: demo-stock-minutes
range: 24h
timeZone: UTC
tiles:
  - { type: kpi, title: Price, measure: LAST(close), format: { currency: USD } }
  - { type: kpi, title: High, measure: MAX(high), format: { currency: USD }, good: neither }
  - { type: kpi, title: Low, measure: MIN(low), format: { currency: USD }, good: neither }
  - { type: kpi, title: Shares traded, measure: SUM(volume), good: neither }

  - { type: candles, title: Price and volume, volume: volume, format: { currency: USD }, width: 7, height: 6 }
  - { type: texts, title: The hour in plain words, dataset: demo-stock-hours, field: story, width: 5, height: 6 }

  - type: table
    title: Hour by hour
    dataset: demo-stock-hours
    rows: 6
    columns:
      - { field: _time, label: Hour }
      - { field: open, label: Open, format: &dollars { currency: USD } }
      - { field: high, label: High, format: *dollars }
      - { field: low, label: Low, format: *dollars }
      - { field: close, label: Close, format: *dollars }
      - { field: meanPrice, label: Mean, format: *dollars }
      - { field: priceDeviation, label: Deviation, format: &fine { decimals: 3 } }
      - { field: priceSampleDeviation, label: Of a sample, format: *fine }
      - { field: priceVariance, label: Variance, format: *fine }
      - { field: priceSampleVariance, label: Of a sample, format: *fine }
      - { field: volume, label: Volume, format: number }
