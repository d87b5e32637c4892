# An online shop, with each order followed to its end. The events are simulated.
# For real ones, leave out the source, take “demo-” off the names, and send events of the same shape.
kind: source
name: demo-orders
type: simulator
scenario: orders
topic: demo-orders
---
kind: app
name: demo-orders
ingress:
  topic: demo-orders
  selector: type <> 'heartbeat'
  time: at
  id: eventId
  transformer:
    set:
      net: ROUND(gross / (1 + vatRate), 2)
      customer.email: HASH(customer.email)
    drop: [at, eventId]
  egresses:
    - dataset: demo-order-events
      selector: type <> 'viewed'
    - dataset: demo-product-views
      selector: type = 'viewed'
contexts:
  - name: order
    key: { orderId: orderId }
    operations:
      - name: progress
        fields:
          region: FIRST(region)
          channel: FIRST(channel)
          stage: LAST(type) FILTER (WHERE type <> 'line added')
          lines: COUNT(*) FILTER (WHERE type = 'line added')
          total: SUM(net) FILTER (WHERE type = 'line added')
          paid: COUNT(*) FILTER (WHERE type = 'paid') > 0
          leadTimeMs: DURATION(type = 'created', type = 'invoiced')
        complete: type IN ('invoiced', 'cancelled')
        timeout: 3d
        egresses:
          - dataset: demo-orders
            # Leaves out orders that were under way before the first event.
            selector: lines > 0
          - topic: demo-large-orders
            selector: stage = 'invoiced' AND total > 300
            once: true
      - name: stays
        window:
          stage: NULLIF(type, 'line added')
        fields:
          region: FIRST(region)
          channel: FIRST(channel)
        egresses:
          - dataset: demo-order-stays
            # Nobody waits in an outcome.
            selector: _stage NOT IN ('invoiced', 'cancelled')
  - name: shipment
    key: { shipmentId: shipment.id }
    operations:
      - name: delivery
        fields:
          orderId: FIRST(orderId)
          carrier: FIRST(shipment.carrier)
          region: FIRST(region)
          transitMs: DURATION(type = 'shipped', type = 'delivered')
        complete: type = 'delivered'
        timeout: 2d
        egresses:
          - dataset: demo-shipments
---
kind: dataset
name: demo-order-events
description: Each step of each order.
measures:
  revenue:
    expression: SUM(net) FILTER (WHERE type = 'paid')
    label: Revenue
    description: Payments received, without VAT.
    format: { currency: EUR }
  orders:
    expression: COUNT(*) FILTER (WHERE type = 'created')
    label: Orders
  payments:
    expression: COUNT(*) FILTER (WHERE type = 'paid')
    label: Payments
  failures:
    expression: COUNT(*) FILTER (WHERE type = 'payment failed')
    label: Failed
    good: down
  failureRate:
    expression: failures / (failures + payments)
    label: Failure rate
    format: percent
    good: down
---
kind: dataset
name: demo-orders
description: Each order as it now stands.
measures:
  leadTime:
    expression: AVG(leadTimeMs)
    label: Lead time
    description: From the order to its invoice.
    format: duration
    good: down
---
kind: alert
name: demo-payment-failures
title: Payments are failing
description: Ask the payment provider about the region and channel that stand out.
dataset: demo-order-events
measure: failureRate
where: type IN ('paid', 'payment failed')
every: 1h
when: { type: threshold, above: 0.2 }
explainBy: [region, channel]
---
kind: dashboard
name: demo-orders
title: Orders
description: An online coffee shop, from the first click to the invoice.
dataset: demo-order-events
range: 24h
tiles:
  - type: kpi
    title: Revenue
    measure: revenue
    compare: week
    target: { value: 60000, per: day }
  - { type: kpi, title: Orders, measure: orders, compare: week }
  - { type: kpi, title: Lead time, dataset: demo-orders, measure: leadTime, time: _end }
  - { type: kpi, title: Product views, dataset: demo-product-views, measure: COUNT(*), range: 15m }

  - { type: timeseries, title: Revenue over time, measure: revenue, compare: week }
  - { type: breakdown, title: Revenue by region, measure: revenue, by: [region, channel], rows: 6, compare: week }

  - { type: briefing, title: The day in brief, briefing: demo-orders, width: 8 }
  - type: funnel
    title: How far orders have come
    dataset: demo-orders
    steps:
      - { label: Placed }
      - { label: Paid, where: paid }
      - { label: Shipped, where: "stage IN ('shipped', 'delivered', 'invoiced')" }
      - { label: Delivered, where: "stage IN ('delivered', 'invoiced')" }
      - { label: Invoiced, where: stage = 'invoiced' }
  - type: timeseries
    title: Failed payments by channel
    measure: failures
    split: channel
    style: bars
  - { type: share, title: Revenue by channel, measure: revenue, by: [channel, region] }

  - type: table
    title: Where payments fail
    width: 6
    rows: 5
    total: true
    columns:
      - { field: region, label: Region }
      - { field: channel, label: Channel }
      - { measure: failures, sort: descending }
      - { measure: failureRate }
  - type: table
    title: Overdue orders
    dataset: demo-orders
    where: _status = 'timedOut'
    range: all
    width: 6
    rows: 6
    columns:
      - { field: orderId, label: Order, link: { dataset: demo-order-events, field: orderId } }
      - { field: _time, label: Placed, sort: ascending }
      - { field: stage, label: Stage }
      - { field: total, label: Net total, format: { currency: EUR, decimals: 2 } }

  - { type: heatmap, title: When orders come in, measure: orders, range: 7d }
  - { type: histogram, title: Lead times, dataset: demo-orders, field: leadTimeMs, format: duration, time: _end }

  - type: lanes
    title: Open orders over €100, by stage
    dataset: demo-orders
    where: _status <> 'completed' AND total > 100
    range: all
    width: 12
    lane: channel
    marker: orderId
    measure: LAST(stage)
    stages: [created, payment failed, paid, shipped, delivered]
    flag: IF(LAST(_status) = 'timedOut', 'Overdue', NULL)
    figures:
      - { label: Orders, measure: COUNT(*) }
      - { label: Value, measure: SUM(total), format: { currency: EUR } }

  - type: table
    title: Latest orders
    dataset: demo-orders
    columns:
      - { field: orderId, label: Order, link: { dataset: demo-order-events, field: orderId } }
      - { field: _time, label: Placed }
      - { field: region, label: Region }
      - { field: channel, label: Channel }
      - { field: stage, label: Stage }
      - { field: lines, label: Lines }
      - { field: total, label: Net total, format: { currency: EUR, decimals: 2 } }
---
# Rules write it until you add a model's connection. For email or Slack, add an egress: { message: { connection: NAME } }.
kind: briefing
name: demo-orders
title: Orders, daily
dashboard: demo-orders
every: 1d
history: 6
audience: the shop’s owner, who has one minute
---
kind: dashboard
name: demo-orders-flow
title: Order flow
description: How many orders are open, where they wait, and which will be late.
dataset: demo-orders
range: 7d
tiles:
  - { type: kpi, title: Open orders, measure: COUNT(*), open: true, good: down }
  - { type: kpi, title: Value in progress, measure: SUM(total), open: true, format: { currency: EUR }, good: neither }
  - { type: kpi, title: Lead time, measure: leadTime, time: _end }
  - { type: ontime, title: Closed within 3 days, target: 0.95 }

  - { type: process, title: How orders move, dataset: demo-order-stays, case: orderId, rare: 0.02 }

  - type: backlog
    title: Backlog by stage
    dataset: demo-order-stays
    split: _stage
    order: &stages [created, payment failed, paid, shipped, delivered]
  - { type: stages, title: Time in each stage, dataset: demo-order-stays, order: *stages }

  - { type: deadlines, title: Nearest deadlines, case: orderId, detail: stage }
  - { type: age, title: Age of open orders }
  - { type: breakdown, title: Open orders by region, measure: COUNT(*), open: true, by: [region, channel] }

  - type: lanes
    title: Open orders over €75
    where: total > 75
    open: true
    width: 12
    lane: channel
    marker: orderId
    measure: LAST(stage)
    stages: *stages
    flag: IF(LAST(_overdue), 'Overdue', NULL)
    figures:
      - { label: Orders, measure: COUNT(*) }
