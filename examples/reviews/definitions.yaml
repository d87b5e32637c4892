# Product reviews in JSON files on S3 become JSON Lines for fine-tuning, in both of the usual formats.
# A review is {reviewerID, asin, overall, reviewText}.
# Put your own bucket and key in the connection, and store the key's secret under Settings, Secrets.
kind: connection
name: shop
type: s3
bucket: example-shop
region: eu-west-1
credentials: { use: key, accessKeyId: YOUR-KEY-ID, secretAccessKey: { secret: shop-key } }
---
kind: source
name: reviews
type: files
connection: shop
prefix: reviews/
pattern: '*.json'
topic: reviews
---
kind: app
name: reviews
ingress:
  topic: reviews
  selector: TRIM(reviewText) <> '' AND overall IS NOT NULL
  egresses:
    - files:
        connection: shop
        prefix: fine-tuning/completions/
        format: completions
        prompt: "Review: {{ reviewText }}\nStars:"
        completion: ' {{ overall }}'
        roll: { after: 5s }
    - files:
        connection: shop
        prefix: fine-tuning/chat/
        format: chat
        messages:
          - { role: system, content: 'Say how many stars, from 1 to 5, the writer of a product review gave.' }
          - { role: user, content: '{{ reviewText }}' }
          - { role: assistant, content: '{{ overall }}' }
        roll: { after: 5s }
