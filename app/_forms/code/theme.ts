import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const colour = (name: string): string => `var(--color-${name})`;
const underline = (name: string): Record<string, string> => ({
  backgroundImage: 'none',
  textDecoration: `underline wavy ${colour(name)} 1px`,
  textUnderlineOffset: '3px',
  textDecorationSkipInk: 'none',
});

/** In the page's own colours, so it follows light and dark with them. */
export const theme = [
  EditorView.theme({
    '&': { fontSize: '13px', maxHeight: 'inherit', minHeight: 'inherit' },
    '&.cm-focused': { outline: 'none' },
    '.cm-scroller': { fontFamily: 'var(--font-mono)', lineHeight: '20px', flexGrow: '1' },
    '.cm-content': { alignSelf: 'stretch', padding: '7px 0', caretColor: colour('ink') },
    '.cm-line': { padding: '0 11px' },
    '.cm-placeholder': { color: colour('faint') },
    '.cm-gutters': { background: 'none', border: 'none', color: colour('faint'), paddingLeft: '8px' },
    '.cm-lintRange-error': underline('bad'),
    '.cm-lintRange-warning': underline('warn'),
    '.cm-tooltip': {
      background: colour('surface'),
      border: `1px solid ${colour('line-strong')}`,
      borderRadius: '10px',
      boxShadow: 'var(--shadow-popover)',
      overflow: 'hidden',
    },
    '.cm-diagnostic': { maxWidth: '26rem', padding: '6px 10px', border: 'none' },
    '.cm-tooltip.cm-tooltip-autocomplete > ul': { fontFamily: 'var(--font-mono)', maxHeight: '15rem', padding: '4px' },
    '.cm-tooltip.cm-tooltip-autocomplete > ul > li': { padding: '5px 8px', borderRadius: '6px' },
    '.cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]': {
      background: colour('accent-soft'),
      color: colour('ink'),
    },
    '.cm-completionMatchedText': { textDecoration: 'none', fontWeight: '700' },
    '.cm-completionDetail': { fontStyle: 'normal', color: colour('muted'), marginLeft: '12px' },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: [tags.keyword, tags.propertyName], color: colour('accent-ink') },
      { tag: [tags.string, tags.number, tags.labelName], color: colour('warn') },
      { tag: tags.comment, color: colour('faint'), fontStyle: 'italic' },
    ]),
  ),
];
