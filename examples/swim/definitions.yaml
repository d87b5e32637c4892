# A 24-hour swim, from midnight to midnight. Each tap of a counting app is one 50 m length: {id, swimmer, lane, at}.
# The taps are simulated. For real ones, leave out the source and take “demo-” off the names.
kind: source
name: demo-swim
type: simulator
scenario: swim
topic: demo-swim-taps
---
kind: app
name: demo-swim
ingress:
  topic: demo-swim-taps
  time: at
  id: id # Drops a tap that arrives twice.
contexts:
  - name: swimmer
    key: { swimmer: swimmer }
    operations:
      - name: lengths
        # Nobody swims a length in under 21 s.
        selector: SUMMARY(at) IS NULL OR _time - SUMMARY(at) >= INTERVAL '21' SECOND
        fields:
          at: MAX(_time)
          lane: LAST(lane)
          sinceMs: at - SUMMARY(at)
          # A length that follows a rest counts for its distance, but has no time.
          lengthMs: IF(sinceMs <= LEAST(150000, 1.75 * COALESCE(SUMMARY(paceMs), 150000)), sinceMs, NULL)
          paceMs: COALESCE(0.7 * SUMMARY(paceMs) + 0.3 * lengthMs, lengthMs, SUMMARY(paceMs))
        egresses:
          - topic: demo-swim-lengths
---
kind: app
name: demo-swim-lengths
ingress:
  topic: demo-swim-lengths
  everyVersion: true # Each version of a swimmer's summary is one more length.
  time: at
  transformer:
    set:
      # The pace on each lane's sign.
      lanePaceMs: 1000 * CASE lane WHEN 1 THEN 40 WHEN 2 THEN 44 WHEN 3 THEN 48 WHEN 4 THEN 53 WHEN 5 THEN 59 ELSE 66 END
      fit: CASE WHEN paceMs < 0.85 * lanePaceMs THEN 'Too fast' WHEN paceMs > 1.15 * lanePaceMs THEN 'Too slow' ELSE 'Right' END
    keep: [swimmer, lane, lengthMs, paceMs, fit]
  egresses:
    - dataset: demo-swim-lengths
---
kind: dataset
name: demo-swim-lengths
description: Each length that counts.
measures:
  distance:
    expression: 50 * COUNT(*)
    label: Distance
    format: { unit: m, decimals: 0 }
  lengthTime:
    expression: AVG(lengthMs)
    label: Per length
    description: Leaves out lengths that follow a rest.
    format: duration
    good: down
  pace:
    expression: LAST(paceMs)
    label: Pace
    description: For one swimmer, over their last few lengths.
    format: duration
    good: down
---
kind: dashboard
name: demo-swim
title: 24-hour swim
description: The longest distance from midnight to midnight wins.
dataset: demo-swim-lengths
range: today
tiles:
  - { type: kpi, title: Total distance, measure: distance, compare: none, width: 4 }
  - { type: kpi, title: Average length, measure: lengthTime, compare: none }
  - type: leaderboard
    title: Ranking
    width: 5
    height: 5
    by: swimmer
    measure: distance
    rows: 100
    since: 1h
    figures:
      - { measure: lengthTime }
  - type: lanes
    title: In the water
    width: 7
    height: 6
    lane: lane
    order: [1, 2, 3, 4, 5, 6]
    marker: swimmer
    measure: distance
    course: { length: 50, pace: pace }
    idle: 100s
    flag: NULLIF(LAST(fit), 'Right')
    figures:
      - { measure: lengthTime }
  - type: table
    title: In the wrong lane
    where: _time > NOW() - INTERVAL '2' MINUTE
    having: LAST(fit) <> 'Right'
    width: 5
    height: 3
    rows: 5
    empty: Everyone is in the right lane
    columns:
      - { field: swimmer, label: Swimmer, sort: ascending }
      - { measure: LAST(lane), label: Lane }
      - { measure: pace }
      - { measure: LAST(fit), label: For that lane }
