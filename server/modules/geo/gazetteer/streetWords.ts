// The words of an address that people shorten, leave out or add. All are as `plain` leaves them.

const byFirst = (groups: string): Map<string, string> =>
  new Map(
    groups.split(',').flatMap((group) => {
      const words = group.trim().split(' ');
      return words.map((word): [string, string] => [word, words[0] ?? word]);
    }),
  );

/** Kinds of street, compass points and titles. Words that share a short form count as one, as `St` may be either. */
export const KINDS = byFirst(`
  rd road, st street saint sankt sint str strasse straat strada ste sainte, av ave avenue avenida avda avinguda,
  dr drive drv doctor doktor docteur doutor, cl close, ln lane laan, ct court crt, cres crescent cresc,
  pl place plaza platz plein plac pza piazza pzza praca, sq square, ter terr terrace tce, gdns gardens,
  bd blvd boulevard boul bvd bulevar, gr grove gro grv, pde parade, pk park, wy way, hwy highway, pkwy parkway,
  cir circle, mt mount, ft fort, hts heights, ind industrial, est estate, ctr centre center, aly alley, trl trail,
  n north nth, s south sth, e east, w west weg, ne northeast, nw northwest, se southeast, sw southwest,
  upr upper, lwr lower, gt great, r rue rua, ch chemin, imp impasse, rte route, fbg faubourg,
  al allee aleja alameda, c calle carrer, pso paseo, ctra carretera, cno camino, tv trav travessa travesia,
  v via vagen vej vei veien, vle viale, cso corso, lgo largo, ul ulica ulice, g gasse gatan gata gade, k katu, t tie,
  gen general, prof professor, sta santa, sto santo`);

/** Kinds that are written as the end of a name, as in `Hauptstraße`. */
export const ENDING =
  /^(.{3,}?)(strasse|straat|str|gasse|platz|plein|allee|laan|weg|gatan|vagen|gade|vej|veien|katu|tie)$/;

/** An ending cut to its first letters, which only a full stop tells from the name. */
export const CUT_ENDING = /(?<=\p{L}{4})(pl|ln|[gktvw])\./gu;

export const FILLERS = new Set('the of de del della di du des la le les da do das dos der van'.split(' '));

export const ORDINALS = new Map(
  'first second third fourth fifth sixth seventh eighth ninth tenth'
    .split(' ')
    .map((word, index) => [word, `${index + 1}`]),
);

/** Each is followed, or led, by which flat or floor it is. */
export const UNITS = new Set(
  `flat flats flt apartment apt appt appartement apto apartamento unit units suite room rm floor flr fl level
  wohnung whg top stock etage og eg stiege piso planta puerta escalera esc andar bloco sala piano scala interno int
  as asunto krs kerros rappu lgh bus bte batiment`.split(/\s+/),
);

/** They say nothing of where the house is. */
export const ASIDES = new Set(
  `no nr num numero number rear front side back door basement ground upstairs downstairs left right links rechts
  hinterhaus izq izquierda dcha derecha bajo esq dto rdc cedex uk usa england scotland wales cymru`.split(
    /\s+/,
  ),
);

/** What may follow a house's number, besides one letter. */
export const NUMBER_ENDINGS = new Set(['bis', 'ter']);
