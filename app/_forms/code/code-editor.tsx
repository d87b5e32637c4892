import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { standardKeymap } from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { type Diagnostic, setDiagnostics } from '@codemirror/lint';
import { Compartment, type Extension, type Text, Transaction } from '@codemirror/state';
import { EditorView, keymap, lineNumbers, placeholder as showPlaceholder } from '@codemirror/view';
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { complete, expressionLanguage, templateLanguage } from '@/app/_forms/code/expression-language';
import { theme } from '@/app/_forms/code/theme';
import type { FormIssue, Vocabulary } from '@/app/_forms/context';

export interface CodeEditorProps {
  language: 'yaml' | 'expression' | 'template';
  value: string;
  onChange(value: string): void;
  /** In YAML they are marked by line, and in an expression by what their message names. */
  issues: FormIssue[];
  vocabulary?: Vocabulary;
  placeholder?: string;
  /** For the text box itself, such as its id and label. */
  attributes: Record<string, string>;
  /** Each new object puts the cursor on its line. */
  goTo?: { line: number };
}

function lineAt(text: Text, line: number): { from: number; to: number } {
  const { to, text: content } = text.line(Math.min(line, text.lines));
  return { from: to - content.trimStart().length, to };
}

function namedIn(text: string, message: string): { from: number; to: number } {
  const character = Number(/at character (\d+)/.exec(message)?.[1]);
  if (character <= text.length) return { from: character - 1, to: character };
  const name = /“([^”]+)”/.exec(message)?.[1] ?? '';
  const from = name ? text.indexOf(name) : -1;
  return from < 0 ? { from: 0, to: text.length } : { from, to: from + name.length };
}

/** Has no undo of its own, since the draft's history takes in the typing. Tab leaves it, unless it picks a completion. */
export default function CodeEditor(props: CodeEditorProps): ReactNode {
  const { language, value, issues, attributes, goTo } = props;
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const [wiring] = useState(() => new Compartment());
  const latest = useEffectEvent(() => props);

  useEffect(() => {
    const { value: doc, placeholder } = latest();
    const isTemplate = language === 'template';
    const own: Extension =
      language === 'yaml'
        ? [yaml(), lineNumbers()]
        : [
            isTemplate ? templateLanguage : [expressionLanguage, closeBrackets(), keymap.of(closeBracketsKeymap)],
            autocompletion({
              icons: false,
              override: [(context) => complete(context, latest().vocabulary ?? { fields: [] }, isTemplate)],
            }),
            // An expression wraps by itself. Shift+Enter still breaks a line.
            keymap.of([
              { key: 'Tab', run: acceptCompletion },
              { key: 'Enter', run: () => !isTemplate },
            ]),
          ];
    const created = new EditorView({
      parent: parent.current!,
      doc,
      extensions: [
        own,
        theme,
        keymap.of(standardKeymap),
        EditorView.lineWrapping,
        placeholder ? showPlaceholder(placeholder) : [],
        wiring.of([]),
        EditorView.updateListener.of(({ docChanged, state, transactions }) => {
          if (!docChanged || transactions.some((each) => each.annotation(Transaction.remote))) return;
          // At once, or a render from before the next key would put the older text back.
          flushSync(() => latest().onChange(state.doc.toString()));
        }),
      ],
    });
    view.current = created;
    return () => created.destroy();
  }, [language, wiring]);

  useEffect(() => {
    const { doc } = view.current!.state;
    if (doc.toString() === value) return;
    view.current!.dispatch({
      changes: { from: 0, to: doc.length, insert: value },
      annotations: Transaction.remote.of(true),
    });
  }, [value]);

  const attributesKey = JSON.stringify(attributes);
  useEffect(() => {
    view.current!.dispatch({ effects: wiring.reconfigure(EditorView.contentAttributes.of(latest().attributes)) });
  }, [attributesKey, wiring]);

  // Between two checks, the marks move with the text.
  const issuesKey = JSON.stringify(issues);
  useEffect(() => {
    const { state } = view.current!;
    const marks = latest().issues.map(({ message, line = 1, isWarning }): Diagnostic => ({
      ...(language === 'yaml' ? lineAt(state.doc, line) : namedIn(state.doc.toString(), message)),
      severity: isWarning ? 'warning' : 'error',
      message,
    }));
    view.current!.dispatch(setDiagnostics(state, marks));
  }, [issuesKey, language]);

  useEffect(() => {
    if (!goTo) return;
    const anchor = lineAt(view.current!.state.doc, goTo.line).to;
    view.current!.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
    view.current!.focus();
  }, [goTo]);

  return <div ref={parent} className="-my-px max-h-[inherit] min-h-[inherit] *:py-px" />;
}
