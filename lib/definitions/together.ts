import { Problem, type Issue } from '@/lib/problem';
import { suggest } from '@/lib/nearest';
import {
  addressOf,
  egressesOf,
  enrichStepsOf,
  inputsOf,
  needs,
  readsFrom,
  targetsOf,
  type App,
  type Place,
} from './app';
import type { Connection } from './connection';
import { connectionsIn } from './connections-in-use';
import type { Egress } from './egress';
import type { PlacedMessage } from './issues';
import type { Definition } from './kinds';
import type { LoadedDefinition } from './load';
import { measureIssues } from './measures-in-use';
import { datasetsWrittenBy, scheduledIssues } from './scheduled';

type Fail = (app: App, place: Place, message: string) => void;

/** Checks the apps as they would stand once `incoming` has replaced its namesakes. Throws a 400. */
export function checkTogether(incoming: LoadedDefinition[], stored: Definition[]): void {
  const byName = new Map<string, App>();
  for (const definition of [...stored, ...incoming.map((loaded) => loaded.definition)]) {
    if (definition.kind !== 'app') continue;
    // Incoming apps go last, so that a clash is reported in the file at hand.
    byName.delete(definition.name);
    byName.set(definition.name, definition);
  }
  const apps = [...byName.values()];
  const issues: Issue[] = [];
  const fail: Fail = (app, place, message) => {
    const loaded = incoming.find(({ definition }) => definition === app);
    if (loaded) issues.push(loaded.issueAt(place, message));
  };
  const all = [...stored, ...incoming.map(({ definition }) => definition)];
  issues.push(...checkConnections(incoming, all));
  checkLookups(apps, all, fail);
  checkOneWriter(apps, fail);
  checkNoCircle(apps, fail);
  checkVersionsCountOnce(apps, fail);
  issues.push(...measureIssues(incoming, stored));
  issues.push(...scheduledIssues(incoming, stored));
  if (issues.length > 0) throw Problem.of(issues);
}

function checkConnections(incoming: LoadedDefinition[], all: Definition[]): Issue[] {
  const connections = new Map(all.flatMap((each) => (each.kind === 'connection' ? [[each.name, each]] : [])));
  return incoming.flatMap(({ definition, issueAt }) => {
    const issues = connectionsIn(definition).flatMap(({ name, types, place }) => {
      const type = connections.get(name)?.type;
      if (!type) return issueAt(place, `There is no connection “${name}”.${suggest(name, [...connections.keys()])}`);
      return types.includes(type)
        ? []
        : issueAt(place, `“${name}” is a ${type} connection. This takes ${types.join(' or ')}.`);
    });
    const own =
      'egresses' in definition
        ? definition.egresses.map((egress, index) => ({ egress, place: ['egresses', index] }))
        : [];
    for (const { egress, place } of definition.kind === 'app' ? egressesOf(definition) : own) {
      const misfit = misfitOf(egress, connections.get(egress.connection ?? egress.message?.connection ?? ''));
      if (misfit) issues.push(issueAt([...place, ...misfit.place], misfit.message));
    }
    return issues;
  });
}

/** What an egress asks of its connection that this one cannot do. */
function misfitOf({ format, message }: Egress, connection: Connection | undefined): PlacedMessage | undefined {
  if (!connection) return undefined;
  const { name } = connection;
  if (format === 'registry' && connection.type === 'kafka' && !connection.schemaRegistry)
    return { place: ['format'], message: `Connection “${name}” has no schemaRegistry.` };
  if (message && connection.type === 'smtp' && !connection.to && !message.to)
    return { place: ['message'], message: `Say who gets it: give “to” here, or in connection “${name}”.` };
  if (message?.to && connection.type !== 'smtp')
    return { place: ['message', 'to'], message: `“to” is for email. “${name}” posts to its own channel.` };
  return undefined;
}

function checkLookups(apps: App[], all: Definition[], fail: Fail): void {
  const datasets = [...apps.flatMap((app) => targetsOf(app, 'dataset')), ...all.flatMap(datasetsWrittenBy)];
  for (const app of apps) {
    for (const { step, place } of enrichStepsOf(app)) {
      const name = step.lookup?.dataset;
      if (name === undefined) continue;
      const here = [...place, 'lookup', 'dataset'];
      if (!datasets.includes(name)) fail(app, here, `No app writes a dataset “${name}”.${suggest(name, datasets)}`);
      if (targetsOf(app, 'dataset').includes(name))
        fail(
          app,
          here,
          'An app cannot look up its own dataset, which is always a little behind it. SUMMARY reads its state as it stands.',
        );
    }
  }
}

function checkOneWriter(apps: App[], fail: Fail): void {
  const writers = new Map<string, App>();
  for (const app of apps) {
    for (const {
      egress: { dataset },
      place,
    } of egressesOf(app)) {
      if (dataset === undefined) continue;
      const writer = writers.get(dataset);
      if (!writer) writers.set(dataset, app);
      else
        fail(
          app,
          place,
          `App “${writer.name}” already writes dataset “${dataset}”, and a dataset has one egress. To merge two streams, send both to a topic and read that.`,
        );
    }
  }
}

function checkNoCircle(apps: App[], fail: Fail): void {
  const readersOf = (app: App): App[] =>
    apps.filter((other) => (other !== app ? needs(other, app) : readsFrom(app, app)));
  for (const start of apps) {
    const routes = new Map<App, string[]>(readersOf(start).map((reader) => [reader, [start.name, reader.name]]));
    for (const [app, route] of routes) {
      for (const reader of readersOf(app)) if (!routes.has(reader)) routes.set(reader, [...route, reader.name]);
    }
    const circle = routes.get(start);
    if (circle)
      fail(
        start,
        ['ingress', 'topic'],
        `These apps feed each other in a circle, which would never end: ${circle.join(' → ')}.`,
      );
  }
}

function checkVersionsCountOnce(apps: App[], fail: Fail): void {
  for (const writer of apps) {
    for (const { egress, operation, place } of egressesOf(writer)) {
      if (!operation || egress.once) continue;
      for (const reader of apps.filter(
        (app) => inputsOf(app).includes(addressOf(egress)!) && !app.ingress.everyVersion,
      )) {
        const message =
          `App “${writer.name}” sends every version of its summaries to topic “${egress.topic}”, so app “${reader.name}” would count each many times. ` +
          'Totals of summaries are queries on their dataset. To read them in an app, put “once: true” on the egress, or “everyVersion: true” on the ingress.';
        if (apps.indexOf(reader) > apps.indexOf(writer)) fail(reader, ['ingress', 'topic'], message);
        else fail(writer, place, message);
      }
    }
  }
}
