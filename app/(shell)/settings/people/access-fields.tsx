import type { ReactNode } from 'react';
import { Chips, choicesOf, Options } from '@/app/(shell)/settings/_access/choices';
import { ROLE_WORDS } from '@/app/(shell)/settings/_access/roles';
import { Field } from '@/app/_ui/field';
import { Select } from '@/app/_ui/input';
import type { Access } from '@/lib/control/access/people';
import { type Role, ROLES } from '@/lib/control/access/rights';

interface AccessFieldsProps {
  value: Access;
  teams: string[];
  onChange(value: Access): void;
}

/** Where teams are in use, a viewer starts with nothing rather than everything. */
export const startingAccess = (role: Role, teams: string[]): Access => ({
  role,
  teams: role === 'viewer' && teams.length > 0 ? [] : null,
});

export function AccessFields({ value, teams, onChange }: AccessFieldsProps): ReactNode {
  return (
    <>
      <Options
        legend="Role"
        choices={ROLES.map((role) => ({ value: role, ...ROLE_WORDS[role] }))}
        chosen={[value.role]}
        onChange={([role]) => onChange(startingAccess(role, teams))}
      />
      {value.role === 'viewer' && (
        <Field label="Sees">
          <Select
            value={value.teams ? 'teams' : 'all'}
            onChange={({ target }) => onChange({ ...value, teams: target.value === 'teams' ? [] : null })}
          >
            <option value="all">Every dashboard and dataset</option>
            <option value="teams">Only what their teams see</option>
          </Select>
        </Field>
      )}
      {value.teams && (
        <Chips
          legend="Teams"
          choices={choicesOf(teams)}
          chosen={value.teams}
          empty="There are no teams yet, so they will see nothing. Make one under Teams."
          onChange={(chosen) => onChange({ ...value, teams: chosen })}
        />
      )}
    </>
  );
}
