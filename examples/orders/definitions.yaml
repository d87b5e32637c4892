# An online shop, with each order followed to its end. The events are simulated.
# To run this on real ones, leave out the source and send events of the same shape to the topic.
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
kind: dashboard
name: demo-orders
title: Orders
description: An online coffee shop, from the first click to the invoice.
dataset: demo-order-events
range: 24h
tiles:
  - type: kpi
    title: Revenue
    measure: SUM(net)
    where: type = 'paid'
    format: { currency: EUR }
    compare: week
    target: { value: 65000, per: day }
  - type: kpi
    title: Orders
    measure: COUNT(*)
    where: type = 'created'
    compare: week
  - type: kpi
    title: Lead time
    dataset: demo-orders
    measure: AVG(leadTimeMs)
    time: _end
    format: duration
    good: down
  - type: kpi
    title: Product views
    dataset: demo-product-views
    measure: COUNT(*)
    range: 15m

  - type: timeseries
    title: Revenue over time
    measure: SUM(net)
    where: type = 'paid'
    format: { currency: EUR }
  - type: breakdown
    title: Revenue by region
    measure: SUM(net)
    where: type = 'paid'
    by: region
    format: { currency: EUR, decimals: 0 }

  - type: timeseries
    title: Views every 15 seconds
    dataset: demo-product-views
    measure: COUNT(*)
    range: 15m
    style: bars
    width: 4
  - type: timeseries
    title: Failed payments by channel
    measure: COUNT(*)
    where: type = 'payment failed'
    split: channel
    style: bars
    width: 4
  - type: breakdown
    title: Open orders by stage
    dataset: demo-orders
    measure: COUNT(*)
    where: _status <> 'completed'
    range: all
    by: stage
    order: [created, payment failed, paid, shipped, delivered]

  - type: table
    title: Where payments fail
    where: type IN ('paid', 'payment failed')
    width: 6
    rows: 6
    columns:
      - { field: region, label: Region }
      - { field: channel, label: Channel }
      - label: Failed
        measure: COUNT(*) FILTER (WHERE type = 'payment failed')
        sort: descending
      - label: Failure rate
        measure: COUNT(*) FILTER (WHERE type = 'payment failed') / COUNT(*)
        format: percent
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
