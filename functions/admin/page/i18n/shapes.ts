import type { SHAPE_REMARKS } from '../../../../shared/base/english/shapes.ts';

export const RUSSIAN_SHAPE_REMARKS: Record<keyof typeof SHAPE_REMARKS, string> = {
  not_a_period: '{column} {value} — не две даты через косую черту, поэтому цена со скидкой не применена',
};
