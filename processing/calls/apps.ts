import type { AppCalls, EditPlan } from '@/lib/calls/apps';
import { storePaused } from '@/lib/control/paused';
import { downstreamOf, type App } from '@/lib/definitions/app';
import { suggest } from '@/lib/nearest';
import { Problem } from '@/lib/problem';
import { newestIn } from '../enrich/later/jobs';
import { historyAtRisk, whyNotContinue } from '../runtime/begin-run';
import { deploy, effectOf, programOf, type Deployed } from '../runtime/deployed';
import { Inputs } from '../runtime/inputs';
import { readKeyState } from '../runtime/key-state';
import { changeOrders } from '../runtime/orders';
import { readRejected, readRejectedGroups } from '../runtime/rejected';
import { listReplays } from '../runtime/replays';
import { Runs, shardsOf, type AppRun } from '../runtime/runs';
import type { Worker } from '../service';
import { distance } from '../topics/topic-log';

export function appCalls({ services, fleet, statuses }: Worker): AppCalls {
  const { checkpoints, catalogue } = services;
  const latestRun = async (id: string): Promise<AppRun | undefined> => (await Runs.list(checkpoints)).latestOf(id);

  function named(name: string): Deployed {
    const names = fleet.apps.map(({ app }) => app.name);
    if (!names.includes(name)) throw new Problem(404, `There is no app “${name}”.${suggest(name, names)}`);
    return fleet.apps[names.indexOf(name)];
  }

  async function plan(id: string, edited: App): Promise<[EditPlan, Deployed, AppRun | undefined]> {
    const current = fleet.apps.find((deployed) => deployed.id === id);
    if (!current) throw new Problem(404, 'This app has been deleted.');
    const run = await latestRun(id);
    const next = await deploy(services, { id, definition: edited, version: 0 }, run, await listReplays());
    const inputs = await Inputs.open(services, next);
    const others = fleet.apps.flatMap((other) => (other === current ? [] : other.app));
    const { edit } = current.orders;
    const isOwed = run?.effect !== current.effect && !(edit?.way === 'continue' && edit.effect === current.effect);
    const losesHistory = await historyAtRisk(services, next, run);
    const found: EditPlan = {
      changesResults: next.effect !== current.effect,
      cannotContinue:
        // One that is stopped for want of consent may go on instead.
        !run || (isOwed && !losesHistory)
          ? 'The app has yet to begin on its last change.'
          : whyNotContinue(services, next, run),
      losesHistory,
      events: distance(await inputs.starts(), await inputs.ends()),
      downstream: downstreamOf(edited, others).map(({ name }) => name),
    };
    return [found, next, run];
  }

  return {
    appStatus: async (name) => statuses.of(named(name)),
    appStatuses: () => Promise.all(fleet.apps.map((app) => statuses.of(app))),

    async rejectedEvents(name, limit) {
      const run = await latestRun(named(name).id);
      return run ? readRejected(checkpoints, run, limit) : [];
    },

    async rejectedGroups(name) {
      const run = await latestRun(named(name).id);
      return run ? readRejectedGroups(checkpoints, run) : [];
    },

    async replayRejected(name) {
      const { id, spread } = named(name);
      if (spread.by !== 'partition')
        throw new Problem(
          409,
          'This app is spread over workers, and a mended event may belong to another. Rebuild it.',
        );
      await changeOrders(id, ({ retries }) => ({ retries: retries + 1 }));
      await catalogue.changed();
    },

    async unwrittenHistory(name) {
      const run = await latestRun(named(name).id);
      let count = 0;
      for (const shard of run ? shardsOf(checkpoints, run) : []) {
        const places = newestIn(shard, 'passed');
        while (!(await places.next()).done) count++;
      }
      return count;
    },

    async writeHistory(name) {
      await changeOrders(named(name).id, ({ writings }) => ({ writings: writings + 1 }));
      await catalogue.changed();
    },

    async keyState(name, context, key) {
      const { id, app, effect } = named(name);
      const names = app.contexts.map((each) => each.name);
      if (!names.includes(context))
        throw new Problem(404, `The app has no context “${context}”.${suggest(context, names)}`);
      const program = programOf(services, app);
      const { key: parts, operations } = program.contexts[names.indexOf(context)];
      if (key.length !== parts.length || (key.length === 1 && key[0] === null))
        throw new Problem(
          400,
          `Give a value for each part of the key: ${operations[0].keyNames.join(', ') || 'it has none'}.`,
        );
      const run = await latestRun(id);
      const shards = run?.effect === effect ? shardsOf(checkpoints, run) : [];
      return Promise.all(operations.map((operation) => readKeyState(shards, program, operation, key)));
    },

    async rebuild(name, discardHistory) {
      const deployed = named(name);
      const run = await latestRun(deployed.id);
      const risk = discardHistory ? undefined : await historyAtRisk(services, deployed, run);
      if (risk) throw new Problem(409, risk);
      await changeOrders(deployed.id, ({ rebuilds }) => {
        const effect = effectOf(services, deployed.app, rebuilds + 1);
        return {
          rebuilds: rebuilds + 1,
          edit: { run: run?.id, effect, way: discardHistory ? 'discardHistory' : 'rebuild' },
        };
      });
      await catalogue.changed();
    },

    planEdit: async (id, edited) => (await plan(id, edited))[0],

    async chooseEdit(id, edited, way) {
      const [{ changesResults, cannotContinue, losesHistory }, { effect }, run] = await plan(id, edited);
      if (!changesResults) return;
      const refusal = { continue: cannotContinue, rebuild: losesHistory, discardHistory: undefined }[way];
      if (refusal)
        throw new Problem(
          409,
          way === 'continue' ? `App “${edited.name}” cannot go on from here. ${refusal}` : refusal,
        );
      await changeOrders(id, () => ({ edit: { run: run?.id, effect, way } }));
    },

    async setPaused(id, paused) {
      await storePaused(id, paused);
      await catalogue.changed();
    },
  };
}
