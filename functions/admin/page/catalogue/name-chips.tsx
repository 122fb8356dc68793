import type { JSX } from 'preact';
import { type Picked, type Suggestion, suggestionText } from './picker.tsx';

interface NameChipsProps {
  offered: Omit<Suggestion, 'exact'>[];
  chosen: Picked | undefined;
  onChoose(name: Picked): void;
}

/** Stored names, of which one can be chosen. */
export function NameChips({ offered, chosen, onChoose }: NameChipsProps): JSX.Element {
  return (
    <>
      {offered.map((one) => (
        <button
          key={one.id}
          type="button"
          class="chip"
          aria-pressed={one.id === chosen?.id}
          onClick={() => onChoose(one)}
        >
          {suggestionText(one)}
        </button>
      ))}
    </>
  );
}
