CREATE TABLE "Import" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "topic" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "fileEvents" DOUBLE PRECISION NOT NULL,
    "rows" TEXT NOT NULL,
    "marks" TEXT NOT NULL,
    "events" DOUBLE PRECISION NOT NULL,
    "replaced" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "from" DOUBLE PRECISION,
    "to" DOUBLE PRECISION,
    "timeZone" TEXT,
    "status" TEXT NOT NULL,
    "author" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP
);

CREATE INDEX "Import_topic_status_idx" ON "Import"("topic", "status");
