CREATE TABLE "Import" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "topic" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "fileEvents" REAL NOT NULL,
    "rows" TEXT NOT NULL,
    "marks" TEXT NOT NULL,
    "events" REAL NOT NULL,
    "replaced" REAL NOT NULL DEFAULT 0,
    "from" REAL,
    "to" REAL,
    "timeZone" TEXT,
    "status" TEXT NOT NULL,
    "author" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP
);

CREATE INDEX "Import_topic_status_idx" ON "Import"("topic", "status");
