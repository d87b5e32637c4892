import { describeOnPostgres } from '@/lib/control/testing/postgres';

describeOnPostgres('changes, versions and dependents', () => import('./changes.test'));
