import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { asList, foldName, present, without } from '../../portable.ts';
import { t } from '../i18n/index.ts';
import { serverConfig } from '../lib/config.ts';
import type { DryRun } from '../lib/types.ts';
import type { Definition } from '../sources/definition.ts';
import { Checkbox, Select } from '../ui/fields.tsx';
import { otherColumnsText, RoleSummary, SheetGrid } from './grid.tsx';
import { type Changes, Roles } from './roles.ts';

export type Layout = Pick<DryRun, 'tables' | 'sheets' | 'grids'>;

function sheetsRead({ sheets, tables }: Layout, chosen: unknown): string[] {
  if (chosen === undefined) return tables.map(({ sheet }) => sheet).filter(present);
  const isChosen = (name: string, index: number): boolean =>
    asList(chosen).some((one) => one === index + 1 || foldName(String(one)) === foldName(name));
  return sheets.filter(isChosen);
}

interface SheetsProps {
  layout: Layout;
  definition: Definition;
  /** The setting that a question is open about. No column has that role yet. */
  asked: string | undefined;
  onChange(changes: Changes): void;
}

/** Which sheets are read, and one of them to look at. */
export function Sheets({ layout, definition: { config, target }, asked = '', onChange }: SheetsProps): JSX.Element {
  const { sheets, grids, tables } = layout;
  const read = sheetsRead(layout, config.sheet);
  const [viewed, setViewed] = useState<string>();
  const grid = grids.find(({ sheet }) => sheet === (viewed ?? read[0])) ?? grids[0];
  const table = tables.find(({ sheet }) => sheet === grid?.sheet);
  const abilities = serverConfig.targets[target];
  const settled = table && { ...table, mapping: without(table.mapping, [asked]) as typeof table.mapping };
  const found = settled && abilities && { table: settled, roles: new Roles(settled, tables, config, abilities) };

  const toggle = (name: string): void => {
    const isAdded = !read.includes(name);
    const chosen = sheets.filter((sheet) => (sheet === name ? isAdded : read.includes(sheet)));
    setViewed(isAdded ? name : undefined);
    onChange({ sheet: chosen.length > 1 ? chosen : chosen[0] });
  };
  return (
    <>
      {(sheets.length > 1 || (sheets.length > 0 && config.sheet !== undefined)) && (
        <div class="toolbar">
          <fieldset class="row checks">
            <legend>{t('Sheets to read')}</legend>
            {sheets.map((name) => (
              <Checkbox
                key={name}
                label={name}
                checked={read.includes(name)}
                disabled={read.length === 1 && read[0] === name}
                onChange={() => toggle(name)}
              />
            ))}
          </fieldset>
          <Select
            label={t('Sheet shown')}
            value={grid?.sheet ?? ''}
            choices={grids.map(({ sheet = '' }) => [sheet, sheet])}
            onChange={setViewed}
          />
        </div>
      )}
      {grid && grid.rows.length > 0 && (
        <div class="stack tight">
          <p class="muted">
            {found
              ? t('Above each column is what it is read as. Press a row’s number to make it the header.')
              : t('Nothing is read from these rows yet. Press a row’s number to make it the header.')}
          </p>
          <SheetGrid grid={grid} found={found} onChange={onChange} />
          {found && <RoleSummary roles={found.roles} />}
          {table && otherColumnsText(table) && <p class="muted">{otherColumnsText(table)}</p>}
        </div>
      )}
    </>
  );
}
