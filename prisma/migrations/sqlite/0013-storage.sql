CREATE TABLE "Withholding" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "topic" TEXT NOT NULL,
    "log" TEXT NOT NULL,
    "offsets" TEXT NOT NULL,
    "files" TEXT NOT NULL,
    "owed" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP
);

CREATE INDEX "Withholding_topic_idx" ON "Withholding"("topic");

CREATE TABLE "Erasure" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "digest" TEXT NOT NULL,
    "author" TEXT NOT NULL,
    "report" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP
);
