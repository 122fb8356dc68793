const VARIOUS =
  /^(?:various(?: artists?)?|v\.?\/? ?a\.?|verschiedene(?: interpreten)?|artistes divers|varios(?: artistas)?|разные(?: исполнители| артисты)?|сборник|жинақ)$/i;

/** Unrelated compilations share titles such as "Greatest Hits", so under these "artists" a title alone proves nothing. */
export function isCompilation(artist: string | null | undefined): boolean {
  return VARIOUS.test(artist ?? '');
}

/** A title together with one barcode, which is asked about apart from the title. */
export function editionId(spelling: string, barcode: string): string {
  return `${spelling}\n${barcode}`;
}

export function withoutEdition(spelling: string): string {
  return spelling.split('\n', 1)[0] as string;
}
