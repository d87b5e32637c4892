import type { LedgerCalls } from '@/lib/calls/imports';
import { audit } from '@/lib/control/audit';
import { getImport, importsIn, recordImport, updateImport } from '@/lib/control/imports';
import { inputsOf } from '@/lib/definitions/app';
import { countOf, type Dating } from '@/lib/imports/imports';
import { Problem } from '@/lib/problem';
import type { Worker } from '../service';

/** Keeps the list of imports in step with what topics hold. */
export function ledgerCalls(worker: Worker): LedgerCalls {
  function datingOf(topic: string): Dating | undefined {
    const { app } =
      worker.fleet.apps.find(({ app }) => inputsOf(app).includes(topic) && app.ingress.time !== undefined) ?? {};
    const timeZone = app?.timeZone ?? worker.services.installation.timeZone;
    return app && { app: app.name, time: String(app.ingress.time), timeZone };
  }

  return {
    async importBasis(topic) {
      const earlier = (await importsIn(topic)).map(({ author, ...rest }) => rest);
      return { earlier, dating: datingOf(topic) };
    },

    async beginImport(topic, given, actor) {
      const dating = datingOf(topic);
      if (given.replaces.length > 0 && given.period && !dating)
        throw new Problem(409, `No app dates the events of ${topic}, so a period cannot be replaced.`);
      const period = given.period && dating && { ...given.period, time: dating.time, timeZone: dating.timeZone };

      // Out before in: a gap that closes in a moment misleads less than figures that double.
      let replaced = 0;
      for (const earlier of (await importsIn(topic)).filter(({ id }) => given.replaces.includes(id))) {
        const { events } = await worker.calls.withdrawEvents({ topic, files: [earlier.id], period });
        const all = earlier.replaced + events;
        await updateImport(earlier.id, {
          replaced: all,
          ...((!period || all >= earlier.events) && { status: 'replaced' }),
        });
        replaced += events;
      }
      const id = await recordImport(topic, given, actor.name, dating?.timeZone);
      await audit(actor, 'import.add', topic, { file: given.name, events: countOf(given.rows), replaced });
      return { id, replaced };
    },

    async finishImport(topic, id) {
      if ((await getImport(id)).topic !== topic) throw new Problem(404, `The topic ${topic} has no such import.`);
      if (await updateImport(id, { status: 'done' })) return;
      await worker.calls.withdrawEvents({ topic, files: [id] });
      throw new Problem(409, 'Someone undid or replaced this import while it was being sent, so none of it was kept.');
    },

    async undoImport(id, actor, { discardHistory, dryRun }) {
      const { topic, name, status } = await getImport(id);
      const request = { topic, files: [id] };
      const withdrawn = await worker.calls.withdrawEvents({ ...request, discardHistory, dryRun });
      if (dryRun) return withdrawn;
      await updateImport(id, { status: 'undone' });
      // Its last parts may have come in meanwhile.
      if (status === 'loading') withdrawn.events += (await worker.calls.withdrawEvents(request)).events;
      await audit(actor, 'import.undo', topic, { file: name, events: withdrawn.events });
      return withdrawn;
    },
  };
}
