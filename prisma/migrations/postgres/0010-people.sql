ALTER TABLE "ApiToken" RENAME COLUMN "role" TO "scope";
ALTER TABLE "ApiToken" ADD COLUMN "expiresAt" TIMESTAMP(3);

ALTER TABLE "User" ADD COLUMN "limited" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "User" ADD COLUMN "signedInAt" TIMESTAMP(3);

CREATE TABLE "AccessLink" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "hash" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "role" TEXT,
    "teams" TEXT,
    "author" TEXT NOT NULL,
    "authorId" TEXT,
    "expiresAt" TIMESTAMP(3) NOT NULL
);

CREATE TABLE "Team" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "datasets" TEXT NOT NULL,
    "dashboards" TEXT NOT NULL
);

CREATE TABLE "TeamMember" (
    "teamId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,

    PRIMARY KEY ("userId", "teamId"),
    CONSTRAINT "TeamMember_teamId_fkey" FOREIGN KEY ("teamId") REFERENCES "Team" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "TeamMember_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE UNIQUE INDEX "AccessLink_hash_key" ON "AccessLink"("hash");

CREATE UNIQUE INDEX "AccessLink_email_key" ON "AccessLink"("email");

CREATE UNIQUE INDEX "Team_name_key" ON "Team"("name");
