CREATE TABLE "Writing" (
    "ref" TEXT NOT NULL PRIMARY KEY,
    "owner" TEXT NOT NULL,
    "outcome" TEXT NOT NULL,
    "textKey" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "usedAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP
);

CREATE INDEX "Writing_createdAt_idx" ON "Writing"("createdAt");

CREATE INDEX "Writing_owner_usedAt_idx" ON "Writing"("owner", "usedAt");

CREATE TABLE "ModelAnswer" (
    "key" TEXT NOT NULL PRIMARY KEY,
    "answer" TEXT,
    "usedAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP
);

CREATE INDEX "ModelAnswer_usedAt_idx" ON "ModelAnswer"("usedAt");

CREATE TABLE "ModelDay" (
    "day" TEXT NOT NULL PRIMARY KEY,
    "calls" INTEGER NOT NULL DEFAULT 0,
    "tokens" INTEGER NOT NULL DEFAULT 0
);
