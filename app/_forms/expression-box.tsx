import { type ReactNode, useContext } from 'react';
import { CodeBox } from '@/app/_forms/code/code-box';
import { type ControlProps, FormContext, useVocabulary } from '@/app/_forms/context';

/** Written bare in YAML, as a person would. */
function plainValue(text: string): unknown {
  if (text === 'true' || text === 'false') return text === 'true';
  return Number.isFinite(Number(text)) && String(Number(text)) === text ? Number(text) : text;
}

/** An expression, or a text with expressions in `{{ }}` holes. */
export function ExpressionBox({ shape, value, onChange, path, label, wiring }: ControlProps): ReactNode {
  const isTemplate = shape.role === 'template';
  return (
    <CodeBox
      className={shape.multiline ? 'min-h-20!' : undefined}
      language={isTemplate ? 'template' : 'expression'}
      value={typeof value === 'object' ? JSON.stringify(value) : String(value ?? '')}
      onChange={(text) => onChange(text === '' ? undefined : isTemplate ? text : plainValue(text))}
      issues={useContext(FormContext).issues.filter((issue) => issue.path === path)}
      vocabulary={useVocabulary(path)}
      placeholder={shape.default === undefined ? undefined : String(shape.default)}
      attributes={{ ...wiring, 'aria-invalid': String(wiring['aria-invalid']), 'aria-label': label }}
    />
  );
}
