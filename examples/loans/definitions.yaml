# A loan desk, on real applications to a Dutch lender from October 2011.
#
# The data is not included. It is “BPI Challenge 2012” by B. F. van Dongen, published by 4TU.ResearchData
# under its own terms. Turn the XES log into CSV with one row for each event, and the columns
# case:concept:name, concept:name, time:timestamp, case:AMOUNT_REQ and org:resource. Then:
#
#   streamgauge apply examples/loans/definitions.yaml
#   streamgauge import loan-events loans.csv
#
# Open cases are counted at the end of the time range, so look at a day when the desk was busy:
#   /dashboards/loans?from=2011-10-01&to=2011-10-24
kind: app
name: loans
timeZone: Europe/Amsterdam
workingHours: { days: [Mon, Tue, Wed, Thu, Fri], from: '09:00', to: '17:00', holidays: NL }
ingress:
  topic: loan-events
  time: '`time:timestamp`'
  transformer:
    set:
      loan: '`case:concept:name`'
      step: '`concept:name`'
      clerk: '`org:resource`'
      amount: '`case:AMOUNT_REQ`'
      size: CASE WHEN amount < 10000 THEN 'Small' WHEN amount < 25000 THEN 'Medium' ELSE 'Large' END
      # Steps that are logged together make one stage. Calls and checks belong to the stage that they fall in.
      stage: >-
        CASE
          WHEN step = 'A_SUBMITTED' THEN 'Submitted'
          WHEN step = 'A_PREACCEPTED' THEN 'Pre-accepted'
          WHEN step = 'A_ACCEPTED' THEN 'Accepted'
          WHEN step = 'O_SENT' THEN 'Offer sent'
          WHEN step = 'O_SENT_BACK' THEN 'Offer returned'
          WHEN step = 'A_ACTIVATED' THEN 'Granted'
          WHEN step = 'A_DECLINED' THEN 'Declined'
          WHEN step = 'A_CANCELLED' THEN 'Cancelled'
        END
    keep: [loan, step, stage, clerk, amount, size]
  egresses:
    - dataset: loan-events
contexts:
  - name: loan
    key: { loan: loan }
    operations:
      - name: decision
        fields:
          amount: FIRST(amount)
          size: FIRST(size)
        complete: stage IN ('Granted', 'Declined', 'Cancelled')
        # The log has no deadlines. This one, of 10 working days, is an example.
        due: ADD_WORKING_TIME(_time, INTERVAL '80' HOUR)
        egresses:
          - dataset: loans
      - name: stays
        window: { stage: stage }
        fields:
          amount: FIRST(amount)
          size: FIRST(size)
          clerk: FIRST(clerk)
        egresses:
          - dataset: loan-stays
            # Nobody waits in an outcome.
            selector: _stage NOT IN ('Granted', 'Declined', 'Cancelled')
---
kind: dashboard
name: loans
title: Loan desk
description: How many applications are open, where they wait, and which will be late.
dataset: loans
timeZone: Europe/Amsterdam
tiles:
  - { type: kpi, title: Open applications, measure: COUNT(*), open: true, good: down }
  - { type: kpi, title: Amount waiting, measure: SUM(amount), open: true, format: { currency: EUR }, good: neither }
  - { type: kpi, title: Average time to decide, measure: AVG(_end - _time), time: _end, format: duration, good: down }
  - { type: ontime, title: Decided in 10 working days, target: 0.9 }

  - { type: process, title: How applications move, dataset: loan-stays, case: loan }

  - type: backlog
    title: Backlog by stage
    dataset: loan-stays
    split: _stage
    every: 1d
    order: &stages [Submitted, Pre-accepted, Accepted, Offer sent, Offer returned]
  - { type: stages, title: Time in each stage, dataset: loan-stays, order: *stages }

  - { type: deadlines, title: Nearest deadlines, case: loan, detail: size }
  - { type: age, title: Age of open applications }
  - type: breakdown
    title: Open, by who began the stage
    dataset: loan-stays
    measure: COUNT(*)
    open: true
    by: clerk

  - type: lanes
    title: Open applications of €10,000 or more
    dataset: loan-stays
    where: amount >= 10000
    open: true
    width: 12
    lane: size
    marker: loan
    measure: LAST(_stage)
    stages: *stages
    figures:
      - { label: Amount, measure: SUM(amount), format: { currency: EUR } }
