CREATE TABLE "Run" (
    "number" SERIAL NOT NULL PRIMARY KEY,
    "id" TEXT COLLATE "C",
    "description" TEXT NOT NULL,
    "epoch" INTEGER NOT NULL DEFAULT 0
);

CREATE UNIQUE INDEX "Run_id_key" ON "Run"("id");

-- No foreign key, which would be checked for every row: each commit checks its run once.
-- Room is left in each page so that an update can stay there, and leave the index alone.
CREATE TABLE "RunRow" (
    "run" INTEGER NOT NULL,
    "head" TEXT COLLATE "C" NOT NULL,
    "digest" BYTEA NOT NULL,
    "tail" TEXT COLLATE "C" NOT NULL,
    "value" TEXT NOT NULL,

    PRIMARY KEY ("run", "head", "digest")
) WITH (fillfactor = 70, autovacuum_vacuum_scale_factor = 0.05);

CREATE TABLE "RunOutbox" (
    "run" INTEGER NOT NULL,
    "sequence" BIGINT NOT NULL,
    "outputs" BYTEA NOT NULL,

    PRIMARY KEY ("run", "sequence")
) WITH (vacuum_truncate = false, toast.vacuum_truncate = false);

-- Outputs are deleted within moments, so compressing them would be wasted.
ALTER TABLE "RunOutbox" ALTER COLUMN "outputs" SET STORAGE EXTERNAL;
