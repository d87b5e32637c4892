# Training data, cleaned as it flows: from a Postgres table of iris measurements to delimited files in a bucket.
#   CREATE TABLE iris (id serial PRIMARY KEY, sepal_length float8, sepal_width float8,
#                      petal_length float8, petal_width float8, species int);
# Put your own addresses in the two connections, and store their secrets under Settings, Secrets.
kind: connection
name: lab
type: postgres
host: db.example.com
database: lab
user: streamgauge
password: { secret: lab-password }
---
kind: connection
name: training-data
type: gcs
bucket: example-training-data
credentials: { use: key, key: { secret: training-data-key } }
---
kind: source
name: iris
type: postgres
connection: lab
table: iris
insertsOnly: true # A file cannot take a row back, so later corrections are not followed.
topic: iris
---
kind: app
name: iris
ingress:
  topic: iris
  transformer:
    set:
      sepal_length: COALESCE(sepal_length, 0)
      sepal_width: COALESCE(sepal_width, 0)
      petal_length: COALESCE(petal_length, 0)
      petal_width: COALESCE(petal_width, 0)
      species: CASE species WHEN 1 THEN 'setosa' WHEN 2 THEN 'versicolor' WHEN 3 THEN 'virginica' ELSE '0' END
  egresses:
    - selector: _change <> 'truncate'
      files:
        connection: training-data
        prefix: iris/
        format: csv
        columns: [id, sepal_length, sepal_width, petal_length, petal_width, species]
        spreadsheetSafe: false
        roll: { events: 10000, after: 5s }
