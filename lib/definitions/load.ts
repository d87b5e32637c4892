import { Document, LineCounter, isMap, isScalar, isSeq, parseAllDocuments, type Node } from 'yaml';
import { limits } from '@/lib/limits';
import { suggest } from '@/lib/nearest';
import { Problem, messageOf, type Issue } from '@/lib/problem';
import { expressionPlaces } from './expression-places';
import type { Place } from './app';
import { pathText, validate } from './issues';
import { locate } from './locate';
import { checkDefinition, isKind, schemas, type Definition } from './kinds';
import { eatenQuotesHint, explainYamlError, findCutExpressions, quotedWordTrap } from './yaml-traps';

export interface LoadedDefinition {
  definition: Definition;
  /** This one definition as YAML, with its comments. */
  source: string;
  issueAt(place: Place, message: string): Issue;
}

/** Reads a YAML or JSON file of definitions. Throws a 400 that lists what is wrong, by line. */
export function loadDefinitions(file: string): LoadedDefinition[] {
  const text = file.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const lines = new LineCounter();
  const issues: Issue[] = [];
  const loaded: LoadedDefinition[] = [];
  const at = (offset: number, message: string): Issue => {
    const { line, col } = lines.linePos(offset);
    return { line, column: col, message };
  };

  let end = 0;
  for (const document of parseAllDocuments(text, {
    lineCounter: lines,
    prettyErrors: false,
    merge: true,
    stringKeys: true,
  })) {
    // A document's own range leaves out the comments above it.
    const start = end;
    end = document.range[2];
    const [error] = document.errors;
    const traps = error
      ? [
          {
            offset: error.pos[0],
            message: explainYamlError(error, text.split('\n')[lines.linePos(error.pos[0]).line - 1]),
          },
        ]
      : findCutExpressions(document, text);
    issues.push(...traps.map(({ offset, message }) => at(offset, message)));
    const { contents } = document;
    if (traps.length > 0 || !contents || (isScalar(contents) && contents.value === null)) continue;

    // JSON has no `---`, so several definitions come as a list.
    for (const root of isSeq(contents) ? contents.items : [contents]) {
      const issueAt = (place: Place, message: string): Issue => ({
        ...at(locate(root, place).offset, message),
        path: pathText(place),
      });
      const definition = read(root, document, (place, message) => issues.push(issueAt(place, message)));
      if (!definition) continue;
      if (
        loaded.some((other) => other.definition.kind === definition.kind && other.definition.name === definition.name)
      ) {
        issues.push(issueAt(['name'], `This file already has ${definition.kind} “${definition.name}”.`));
      }
      const isYaml = root === contents && isMap(root) && !root.flow;
      const source = isYaml ? text.slice(start, end) : new Document(root.toJS(document)).toString();
      loaded.push({ definition, source: withoutMarkers(source), issueAt });
    }
  }
  if (issues.length > 0) throw Problem.of(issues.sort((a, b) => a.line! - b.line!));
  if (loaded.length === 0)
    throw new Problem(400, 'There are no definitions here. Each has a kind and a name, as in “kind: app”.');
  return loaded;
}

function withoutMarkers(source: string): string {
  return `${source
    .replace(/^(---|\.\.\.|%.*)([ \t]+|\n|$)/gm, '')
    .trimEnd()
    .replace(/^\n+/, '')}\n`;
}

function read(root: Node, document: Document, fail: (place: Place, message: string) => void): Definition | undefined {
  let value: { kind?: unknown } | null;
  try {
    value = root.toJS(document, { maxAliasCount: limits.yamlAliasesMax });
  } catch (error) {
    return void fail([], `${messageOf(error)}.`);
  }
  const kind = value?.kind;
  if (!isKind(kind)) {
    const kinds = Object.keys(schemas);
    if (kind === undefined) return void fail([], `A definition needs a kind. Choose from: ${kinds.join(', ')}.`);
    return void fail(['kind'], `There is no kind “${String(kind)}”.${suggest(String(kind), kinds)}`);
  }
  const result = validate(schemas[kind], value);
  if ('issues' in result) return void result.issues.forEach(({ place, message }) => fail(place, message));

  for (const place of expressionPlaces(result.data)) {
    const trap = quotedWordTrap(locate(root, place).node);
    if (trap) fail(place, trap);
  }
  checkDefinition(result.data, (place, message) => fail(place, message + eatenQuotesHint(locate(root, place).node)));
  return result.data;
}
