import type { FormIssue, Vocabulary } from '@/app/_forms/context';
import { type SampleField, unknownField } from '@/lib/apps/sample-fields';
import { nameOfField } from '@/lib/dashboards/fields';
import type { Place } from '@/lib/definitions/app';
import { asKeyed, asListed, type Keyed, type Leaf, leavesOf, pathOf, type Shape } from '@/lib/definitions/shape';
import { parseExpression } from '@/lib/expressions/parse';
import { splitTemplate } from '@/lib/expressions/template';
import { type Expr, ExpressionError, findAll } from '@/lib/expressions/tree';
import { nearest } from '@/lib/nearest';

// Which fields there are at each place in an app, worked out from the definition, so that it serves while that is half written.

const OF_EVERY_EVENT = [unknownField('_id', 'text'), unknownField('_time', 'time')];
const ENVELOPE = [unknownField('_topic', 'text'), unknownField('_key', 'text'), unknownField('_headers')];

const isIn = (name: string, outer: string): boolean => name === outer || name.startsWith(`${outer}.`);
const namesOf = (list: unknown): string[] | undefined =>
  Array.isArray(list) ? list.map((name) => nameOfField(String(name))) : undefined;

function withWritten(fields: SampleField[], names: string[]): SampleField[] {
  const written = names.map(nameOfField).filter(Boolean);
  return [
    ...written.map((name) => unknownField(name)),
    ...fields.filter(({ name }) => !written.some((each) => isIn(name, each))),
  ];
}

/** Inside an ingress or an egress, at the rest of a path. With no rest: what leaves it. */
function through(fields: SampleField[], step: Keyed, rest: string): SampleField[] {
  if (/^(selector|time|id)$/.test(rest)) return fields;
  const enriching = /^enrich\[(\d+)\]/.exec(rest);
  const earlier = asListed(step.enrich).slice(0, enriching ? Number(enriching[1]) : undefined);
  const enriched = withWritten(
    fields,
    earlier.map(({ as }) => String(as ?? '')),
  );
  if (enriching || /^(key$|headers\.|transformer\.unnest$)/.test(rest)) return enriched;

  const { unnest, set, keep, drop } = asKeyed(step.transformer);
  const unnested = enriched.flatMap((field) => (field.name === nameOfField(String(unnest)) && field.elements) || field);
  const sets = Object.keys(asKeyed(set));
  const setting = sets.findIndex((name) => rest === `transformer.set.${name}`);
  const all = withWritten(unnested, setting < 0 ? sets : sets.slice(0, setting));
  if (rest.startsWith('transformer')) return all;
  const [kept, dropped = []] = [namesOf(keep), namesOf(drop)];
  return all.filter(({ name }) =>
    kept
      ? name.startsWith('_') || kept.some((each) => isIn(name, each) || isIn(each, name))
      : !dropped.some((each) => isIn(name, each)),
  );
}

function ofSummary(context: Keyed, { fields, window, due, timeout }: Keyed): SampleField[] {
  return [
    ...Object.keys({ ...asKeyed(context.key), ...asKeyed(fields) }),
    ...['_id', '_time', '_end', '_status', '_events', '_version'],
    ...('stage' in asKeyed(window) ? ['_stage', '_next'] : []),
    ...((due ?? timeout) === undefined ? [] : ['_due', '_overdue']),
  ].map((name) => unknownField(name));
}

interface Sight {
  /** Of the event. */
  event: SampleField[];
  summary: SampleField[];
  /** Names outside an aggregate are the summary's. */
  aggregates: boolean;
}

function sightAt(app: Keyed, arriving: SampleField[], path: string): Sight {
  const [, c, o, e, rest = ''] =
    /^(?:ingress|contexts\[(\d+)\])(?:\.operations\[(\d+)\])?(?:\.egresses\[(\d+)\])?\.?(.*)$/s.exec(path) ?? [];
  const ingress = asKeyed(app.ingress);
  const raw = [...arriving, ...OF_EVERY_EVENT, ...ENVELOPE];
  const ofEvent = (event: SampleField[]): Sight => ({ event, summary: [], aggregates: false });
  if (c === undefined && e === undefined) return ofEvent(through(raw, ingress, rest));
  const event = through(raw, ingress, '');
  if (c === undefined) return ofEvent(through(event, asKeyed(asListed(ingress.egresses)[Number(e)]), rest));
  if (o === undefined) return ofEvent(event);

  const context = asKeyed(asListed(app.contexts)[Number(c)]);
  const operation = asKeyed(asListed(context.operations)[Number(o)]);
  const summary = ofSummary(context, operation);
  if (e !== undefined)
    return { ...ofEvent([]), summary: through(summary, asKeyed(asListed(operation.egresses)[Number(e)]), rest) };
  return /^(fields\.|due$)/.test(rest) ? { event, summary, aggregates: true } : ofEvent(event);
}

/** `leaving` is what a preview saw leave the ingress, which tells what its own fields hold, and which values get through. */
export function eventFieldsAt(
  app: Keyed,
  arriving: SampleField[],
  leaving: SampleField[],
  path: string,
): SampleField[] {
  return sightAt(app, arriving, path).event.flatMap((field) => {
    const seen =
      field.type === 'any' || path.startsWith('contexts') ? leaving.filter(({ name }) => isIn(name, field.name)) : [];
    return seen.length > 0 ? seen : field;
  });
}

export function vocabularyAt(app: Keyed, arriving: SampleField[], leaving: SampleField[], path: string): Vocabulary {
  const { summary, aggregates } = sightAt(app, arriving, path);
  const ofEvent = eventFieldsAt(app, arriving, leaving, path).map(({ name, type, values }) => ({
    name,
    note: values.at(0)?.slice(0, 24) ?? (type === 'any' ? undefined : type),
    values,
  }));
  const others = summary.filter(({ name }) => !ofEvent.some((field) => field.name === name));
  return { fields: [...ofEvent, ...others.map(({ name }) => ({ name, note: 'of the summary' }))], aggregates };
}

function has(fields: SampleField[], name: string): boolean {
  return fields.some(
    (field) =>
      isIn(field.name, name) || name.startsWith(`${field.name}[`) || (field.type === 'any' && isIn(name, field.name)),
  );
}

function namesReadBy({ value, shape: { role } }: Leaf, aggregates: boolean): string[] {
  if (role === 'field') return [nameOfField(value)];
  const texts = role === 'template' ? splitTemplate(value).filter((_, position) => position % 2) : [value];
  return texts.flatMap((text) => {
    try {
      const expr = parseExpression(text);
      const parts: Expr[] = aggregates ? findAll(expr, 'aggregate') : [expr];
      return parts.flatMap((part) => findAll(part, 'field')).map(({ name }) => name);
    } catch (error) {
      if (error instanceof ExpressionError) return [];
      throw error;
    }
  });
}

/** Names of an event's fields that no sample has. Those of a summary are known for certain, and the server checks them. */
export function unseenFields(shape: Shape, app: Keyed, arriving: SampleField[]): (FormIssue & { place: Place })[] {
  if (arriving.length === 0) return [];
  const reading = leavesOf(shape, app).filter(
    ({ shape: { role } }) => role === 'expression' || role === 'template' || role === 'field',
  );
  return reading.flatMap((leaf) => {
    const { place } = leaf;
    const path = pathOf(place);
    const { event, aggregates } = sightAt(app, arriving, path);
    if (event.length === 0) return [];
    return [...new Set(namesReadBy(leaf, aggregates))]
      .filter((name) => name !== '' && !has(event, name))
      .map((name) => {
        const near = nearest(
          name,
          event.map((field) => field.name),
        );
        const message = has(arriving, name)
          ? `The field “${name}” is not here: a transformer before this leaves it out.`
          : `No sample has a field “${name}”.${near ? ` Did you mean “${near}”?` : ''}`;
        return { place, path, message, isWarning: true };
      });
  });
}
