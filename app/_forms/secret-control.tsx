import { type ReactNode, useContext, useState } from 'react';
import { type ControlProps, FormContext } from '@/app/_forms/context';
import { isKeyed } from '@/app/_forms/shape';
import { Input, Select, TextArea } from '@/app/_ui/input';

const WAYS = { typed: 'Type it here', stored: 'Stored secret', env: 'Environment variable' };

type Way = keyof typeof WAYS;

/** The definition only ever holds a name. What is typed waits in the page, and is stored under a new name on saving. */
export function SecretControl({ value, onChange, path, label, wiring }: ControlProps): ReactNode {
  const { secrets } = useContext(FormContext);
  const { secret = '', env } = (isKeyed(value) ? value : {}) as { secret?: string; env?: string };
  const typed = secrets?.typed.get(secret);
  const [whileEmpty, setWhileEmpty] = useState<Way>(secrets ? 'typed' : 'env');
  const way = env ? 'env' : typed !== undefined ? 'typed' : secret ? 'stored' : whileEmpty;
  const stored = [...new Set([...(secrets?.stored ?? []), ...(way === 'stored' && secret ? [secret] : [])])];
  const type = (text: string): void =>
    onChange(text ? { secret: secrets!.hold(typed === undefined ? undefined : secret, path, text) } : undefined);
  const unseen = { ...wiring, autoComplete: 'off', spellCheck: false };

  return (
    <div className="grid grid-cols-1 gap-1.5 sm:grid-cols-[12rem_minmax(0,1fr)]">
      <Select
        aria-label={`${label}: where it is kept`}
        value={way}
        onChange={({ target }) => {
          setWhileEmpty(target.value as Way);
          onChange(undefined);
        }}
      >
        {Object.entries(WAYS).map(([each, words]) => (
          <option key={each} value={each} disabled={each === 'typed' ? !secrets : each === 'stored' && !stored.length}>
            {words}
          </option>
        ))}
      </Select>
      {way === 'typed' && (
        // A password box would drop the line breaks of a key, and browsers would fill in the admin's own password.
        <TextArea
          {...unseen}
          rows={1}
          className="max-h-24 resize-none py-1.75! [-webkit-text-security:disc] placeholder:[-webkit-text-security:none]"
          placeholder="Never shown again"
          value={typed ?? ''}
          onChange={({ target }) => type(target.value)}
        />
      )}
      {way === 'stored' && (
        <Select {...wiring} value={secret} onChange={({ target }) => onChange({ secret: target.value })}>
          {!secret && <option value="">Choose…</option>}
          {stored.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </Select>
      )}
      {way === 'env' && (
        <Input
          {...unseen}
          placeholder="ITS_NAME"
          value={env ?? ''}
          onChange={({ target }) => {
            setWhileEmpty('env');
            onChange(target.value ? { env: target.value } : undefined);
          }}
        />
      )}
    </div>
  );
}
