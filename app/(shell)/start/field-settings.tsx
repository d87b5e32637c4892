import { ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { Chip, Options, Setting } from '@/app/(shell)/start/parts';
import type { SettingProps } from '@/app/(shell)/start/review';
import { Field } from '@/app/_ui/field';
import { Select } from '@/app/_ui/input';
import { Notice } from '@/app/_ui/notice';
import type { Draft } from '@/lib/imports/draft';
import { protectionOf, protectionsFor } from '@/lib/imports/ingress';
import { concernOver, type Protection } from '@/lib/imports/personal';
import { limits } from '@/lib/limits';

const PROTECTIONS: Record<Protection, string> = {
  hash: 'Hash: countable, not readable',
  mask: 'Mask: hide its characters',
  drop: 'Drop: do not store it',
  keep: 'Keep as it is',
};

export function MeasureSetting({ choices, change, measures }: SettingProps & Pick<Draft, 'measures'>): ReactNode {
  return (
    <Setting title="Measures" text="What the dashboard is drafted from. You can add more later.">
      <div className="flex flex-wrap gap-1.5">
        {measures.map(({ title, measure, isFixed, isWanted }) => (
          <Chip
            key={measure}
            label={title}
            title={measure}
            checked={isWanted}
            disabled={isFixed}
            onChange={(checked) => change({ measures: new Map(choices.measures).set(measure, checked) })}
          />
        ))}
      </div>
    </Setting>
  );
}

export function PersonalSetting({
  profile: { fields },
  choices,
  change,
  keyField,
  stage,
}: SettingProps & { keyField?: string; stage?: string }): ReactNode {
  const { protections } = choices;
  const protect = (name: string, way: Protection): void => change({ protections: new Map(protections).set(name, way) });
  const others = fields.map(({ name }) => name).filter((name) => !protections.has(name) && name !== stage);

  return (
    <Setting
      title="Personal data"
      text="Changed before it reaches a dashboard. Only editors and admins can see the original."
    >
      {fields.length === limits.profileFieldsMax && (
        <Notice tone="warn">Only the first {fields.length} fields were checked.</Notice>
      )}
      {protections.size === 0 && (
        <p className="text-muted flex items-center gap-2 text-[13px]">
          <ShieldCheck className="text-good size-4 shrink-0" />
          No field looks personal, by its name or its values.
        </p>
      )}
      <div className="grid grid-cols-1 items-start gap-3 sm:grid-cols-2">
        {fields
          .filter(({ name }) => protections.has(name))
          .map((field) => (
            <Field key={field.name} label={field.name} hint={concernOver(field, fields)?.what}>
              <Select
                value={protectionOf(field.name, choices, keyField, stage)}
                onChange={({ target }) => protect(field.name, target.value as Protection)}
              >
                {protectionsFor(field.name, keyField, stage).map((way) => (
                  <option key={way} value={way}>
                    {PROTECTIONS[way]}
                  </option>
                ))}
              </Select>
            </Field>
          ))}
        {others.length > 0 && (
          <Select
            aria-label="Protect a field"
            className="col-start-1"
            value=""
            onChange={({ target }) => protect(target.value, 'hash')}
          >
            <option value="">{protections.size > 0 ? 'Protect another field…' : 'Protect a field…'}</option>
            <Options values={others} />
          </Select>
        )}
      </div>
    </Setting>
  );
}

export function IdSetting({ profile: { fields, isWhole }, choices: { id }, change }: SettingProps): ReactNode {
  const chosen = fields.find(({ name }) => name === id);
  const offered = fields.filter(
    ({ isUnique, distinct, filled, lists }) => isUnique || (distinct > 0.8 * filled && lists === 0),
  );
  return (
    <Setting title="Repeats" text="With an id, an event that is sent twice counts once.">
      <div className="grid grid-cols-1 gap-3 sm:grid-cols-2">
        <Field label="Event id" hint={chosen?.isUnique ? 'Different in every row.' : !chosen && 'Every row counts.'}>
          <Select value={id ?? ''} onChange={({ target }) => change({ id: target.value || undefined })}>
            <option value="">None</option>
            <Options values={offered.map(({ name }) => name)} />
          </Select>
        </Field>
      </div>
      {chosen && !chosen.isUnique && (
        <Notice tone="warn">
          {isWhole ? 'This is not different in every row.' : 'Only the first events were read, so this may repeat.'} Of
          the rows that share a value, only the first will count.
        </Notice>
      )}
      {chosen?.isCounter && (
        <Notice tone="warn">
          This looks like a row number. If the next file counts from 1 again, its rows will be dropped.
        </Notice>
      )}
    </Setting>
  );
}

export function LookupSetting({ profile: { fields }, choices: { lookupKey }, change }: SettingProps): ReactNode {
  const isUnique = fields.find(({ name }) => name === lookupKey)?.isUnique;
  return (
    <Setting title="Key" text="Other apps find a row by this, and add its fields to their events.">
      <div className="grid grid-cols-1 gap-3 sm:grid-cols-2">
        <Field label="Look rows up by" hint={isUnique && 'Different in every row.'}>
          <Select value={lookupKey} onChange={({ target }) => change({ lookupKey: target.value })}>
            <Options values={fields.map(({ name }) => name)} />
          </Select>
        </Field>
      </div>
      {!isUnique && (
        <Notice tone="warn">This is not different in every row. The table keeps one row for each value.</Notice>
      )}
    </Setting>
  );
}
