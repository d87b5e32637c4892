CREATE TABLE "SlotClaim" (
    "slot" TEXT NOT NULL PRIMARY KEY,
    "sourceId" TEXT NOT NULL,
    "connection" TEXT NOT NULL,
    "ended" BOOLEAN NOT NULL DEFAULT false,
    "error" TEXT
);
