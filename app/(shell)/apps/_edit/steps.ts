import { type Answers, camelName, type Recipe } from '@/app/(shell)/apps/_edit/recipes';
import { flowOf, type FlowNode, nodesOf } from '@/app/(shell)/apps/_flow/model';
import { asKeyed, asListed, isWithin, type Keyed, pathOf, type Shape, valueAt, withValueAt } from '@/app/_forms/shape';
import { fieldText } from '@/lib/dashboards/fields';
import { nounOf, slugOf } from '@/lib/dashboards/words';
import type { Place } from '@/lib/definitions/app';
import { unusedName } from '@/lib/definitions/unused-name';

/** The keys of an ingress that its topic's form has. */
const OF_THE_TOPIC = ['topic', 'connection', 'from', 'unwrap', 'everyVersion'];

/** A changed app, and the path of the step to turn to. */
export interface StepEdit {
  app: Keyed;
  path: string;
}

/** The step whose form has a path. None for the app's own settings. */
export function stepWith(nodes: FlowNode[], path: string): FlowNode | undefined {
  const inTopic = OF_THE_TOPIC.some((key) => isWithin(path, `ingress.${key}`));
  if (inTopic) return nodes.find((node) => node.path === path) ?? nodes[0];
  return nodes.findLast((node) => isWithin(path, node.path));
}

/** Which part of the app a step's form edits. */
export function formOf(
  app: Shape,
  node: FlowNode | undefined,
): { place: Place; shape: Shape; omit: string[]; featured: string[] } {
  if (!node)
    return { place: [], shape: app, omit: ['ingress', 'contexts'], featured: ['name', 'description', 'timeZone'] };
  const place = node.type === 'topic' ? ['ingress'] : node.place;
  const shape = place.reduce<Shape>(
    (outer, step) => (typeof step === 'number' ? outer.items! : outer.properties![step]),
    app,
  );
  const forms = {
    topic: {
      omit: Object.keys(shape.properties!).filter((key) => !OF_THE_TOPIC.includes(key)),
      featured: ['topic', 'from'],
    },
    ingress: { omit: [...OF_THE_TOPIC, 'egresses'], featured: ['selector', 'time', 'id', 'enrich', 'transformer'] },
    context: { omit: ['operations'], featured: ['name', 'key'] },
    operation: { omit: ['egresses'], featured: ['name', 'selector', 'window', 'fields', 'complete'] },
    egress: { omit: [], featured: ['selector'] },
  };
  return { place, shape, ...forms[node.type] };
}

function appended(app: Keyed, list: Place, item: Keyed): StepEdit {
  const place = [...list, asListed(valueAt(app, list)).length];
  return { app: withValueAt(app, place, item) as Keyed, path: pathOf(place) };
}

function newDataset(app: Keyed, about: unknown, taken: string[]): string {
  const own = nodesOf(flowOf(app)).flatMap(({ target, title }) => (target === 'dataset' ? title : []));
  return unusedName(slugOf(`${String(app.name ?? '')} ${String(about ?? 'events')}`), [...taken, ...own]);
}

/** `taken` holds the names of the datasets that exist. */
export function addEgress(app: Keyed, { place }: FlowNode, taken: string[]): StepEdit {
  return appended(app, [...place, 'egresses'], { dataset: newDataset(app, asKeyed(valueAt(app, place)).name, taken) });
}

/** With a dataset of its own, in the context that has its key or else in a new one. */
export function addOperation(app: Keyed, recipe: Recipe, answers: Answers, taken: string[]): StepEdit {
  const by = answers[recipe.by];
  const keyText = by ? fieldText(by) : '';
  const contexts = asListed(app.contexts);
  const index = contexts.findIndex(({ key }) => Object.values(asKeyed(key)).join() === keyText);
  const namesIn = (list: unknown): string[] => asListed(list).map(({ name }) => String(name));
  const made = recipe.make(answers);
  const name = unusedName(made.name, namesIn(contexts[index]?.operations));
  const operation = { ...made, name, egresses: [{ dataset: newDataset(app, name, taken) }] };
  if (index >= 0) return appended(app, ['contexts', index, 'operations'], operation);

  const part = unusedName(
    keyText === by && !by.includes('.') && !by.startsWith('_') ? by : camelName(by),
    Object.keys(asKeyed(made.fields)),
  );
  const context = {
    name: unusedName((by && slugOf(nounOf(by))) || 'all', namesIn(contexts)),
    ...(by && { key: { [part]: keyText } }),
    operations: [operation],
  };
  const added = appended(app, ['contexts'], context);
  return { ...added, path: `${added.path}.operations[0]` };
}

/** A list that is left empty goes too, and so does a context with no operation. */
export function removeStep(app: Keyed, place: Place): StepEdit {
  const [list, owner] = [place.slice(0, -1), place.slice(0, -2)];
  const isLast = asListed(valueAt(app, list)).length === 1;
  if (isLast && list.at(-1) === 'operations') return removeStep(app, owner);
  return { app: withValueAt(app, isLast ? list : place, undefined) as Keyed, path: pathOf(owner) || 'ingress' };
}
