// These files run on SQLite by themselves. Here they run again.
import { describeOnPostgres } from '@/lib/control/testing/postgres';

describeOnPostgres('settings', () => import('./database.test'));
describeOnPostgres('migrations', () => import('./migrate.test'));
describeOnPostgres('the catalogue', () => import('./catalogue.test'));
describeOnPostgres('editing, and wall links', () => import('./editing.test'));
describeOnPostgres('setting up', () => import('./access/setup.test'));
describeOnPostgres('tokens', () => import('./access/tokens.test'));
describeOnPostgres('people, teams and the audit log', () => import('./access/people.test'));
describeOnPostgres('secrets', () => import('./secrets.test'));
