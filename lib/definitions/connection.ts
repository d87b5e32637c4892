import { z } from 'zod';
import { anthropicConnection } from '@/lib/connectors/anthropic';
import { folderConnection } from '@/lib/connectors/folder';
import { gcsConnection } from '@/lib/connectors/gcs';
import { httpConnection } from '@/lib/connectors/http';
import { kafkaConnection } from '@/lib/connectors/kafka';
import { openaiConnection } from '@/lib/connectors/openai';
import { postgresConnection } from '@/lib/connectors/postgres';
import { s3Connection } from '@/lib/connectors/s3';
import { slackConnection } from '@/lib/connectors/slack';
import { smtpConnection } from '@/lib/connectors/smtp';
import { teamsConnection } from '@/lib/connectors/teams';
import { watsonxConnection } from '@/lib/connectors/watsonx';

export const connectionSchema = z
  .discriminatedUnion('type', [
    kafkaConnection,
    postgresConnection,
    folderConnection,
    s3Connection,
    gcsConnection,
    httpConnection,
    slackConnection,
    teamsConnection,
    smtpConnection,
    openaiConnection,
    anthropicConnection,
    watsonxConnection,
  ])
  .meta({ title: 'Connection', description: 'The way to an outside system, and the right to use it.' });

export type Connection = z.infer<typeof connectionSchema>;
export type ConnectionOf<Type extends Connection['type']> = Extract<Connection, { type: Type }>;
