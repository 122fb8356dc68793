import { type FieldNames, findColumn, namesIn, present, unique } from '../../portable.ts';
import type { FoundTable, TargetAbilities } from '../lib/types.ts';

/** Settings to change. An undefined one is left to Sluice again. */
export type Changes = Record<string, unknown>;

type Table = Pick<FoundTable, 'columns' | 'mapping'>;

/** What each column of one sheet is for, and the settings that would change that. A role is named by its setting. */
export class Roles {
  constructor(
    private readonly table: Table,
    private readonly allTables: Table[],
    private readonly config: Changes,
    private readonly target: Pick<TargetAbilities, 'settings' | 'mayBeUnread' | 'mayBeList'>,
  ) {}

  get all(): string[] {
    return this.target.settings.filter((setting) => setting.endsWith('Field'));
  }

  columnsWith(role: string, { columns, mapping }: Table = this.table): string[] {
    const fields = this.config[role] === undefined ? mapping[role] : (this.config[role] as FieldNames | null);
    return namesIn(fields)
      .map((field) => findColumn(columns, field))
      .filter(present);
  }

  of(column: string): string[] {
    return this.all.filter((role) => this.columnsWith(role).includes(column));
  }

  /** Whether the column could serve beside those that have the role now. */
  canJoin(column: string, role: string): boolean {
    const columns = this.columnsWith(role);
    return this.target.mayBeList.includes(role) && columns.length > 0 && !columns.includes(column);
  }

  /** A title that was found goes only when another column is given its role. */
  canIgnore(column: string): boolean {
    return this.of(column).every(
      (role) =>
        this.target.mayBeUnread.includes(role) || this.config[role] !== undefined || this.columnsWith(role).length > 1,
    );
  }

  /** Gives the column exactly these roles. With none, it is not read. */
  assign(column: string, roles: string[]): Changes {
    const changes: Changes = {};
    for (const role of this.of(column)) {
      const others = this.columnsWith(role).filter((other) => other !== column);
      if (others.length > 0) changes[role] = this.valueFor(role, others);
      else changes[role] = roles.length === 0 && this.target.mayBeUnread.includes(role) ? null : undefined;
    }
    for (const role of roles) changes[role] = this.valueFor(role, [column]);
    return changes;
  }

  /** It goes first, since of several prices the first that is filled counts. */
  join(column: string, role: string): Changes {
    return { ...this.assign(column, [role]), [role]: this.valueFor(role, [column, ...this.columnsWith(role)]) };
  }

  /** One setting serves every sheet, so it also names the columns of the sheets that head theirs otherwise. */
  private valueFor(role: string, columns: string[]): FieldNames | undefined {
    const unserved = this.allTables.filter((table) => !findColumn(table.columns, columns));
    const theirs = this.target.mayBeList.includes(role)
      ? unserved.flatMap((table) => this.columnsWith(role, table))
      : [];
    const all = unique([...columns, ...theirs]);
    return all.length > 1 ? all : all[0];
  }
}
