# What English words mean, as lambda terms over events. To change it, copy this file and name the
# copy in DENOTA_TEMPLATES.
#
# A word takes the first template whose conditions all hold, so special cases come first. With none,
# it gets an opaque meaning that suits its category. A condition lists alternatives, with spaces
# between them and underscores inside a phrase:
#   category   In a pattern, S with no feature stands for any S.
#   pos        The start of its Penn Treebank tag.
#   lemma      The word or its lemma, or $name for a class or a fact.
#   head       The same, of the word that it modifies or is an argument of.
#   object     The same, of the head of what it takes.
#   when       Classes and facts that must all hold of it. One after a minus must not.
# A reading counts as less likely for each `strained` template, and each word in oddities.py.
# The classes are in lexicon/classes.yaml. The facts are the functions in semantics/facts.
#
# In a meaning, $word is the word's predicate (dog_n), $noun that of the noun it is said of, $name
# its constant (john) and $number its value. $marks(e) gives an event its tense and valency, and
# $then(P) puts a state in the past if its clause is, as $bygone(x) does a possession. $referent(x)
# ties a noun to the pronoun that means it, and $whole(x) gives "one" its noun. The $word of
# a superlative or a comparative has its limits in it (tall_in_europe_a). $role(e, x) links the
# subject of the word's clause to its event, as Subj or, in a passive, as Obj.
#
# Start a predicate of your own with a capital: a name that is close to a definition's is refused.
#
# Types. x and y are individuals, which may be pluralities, and e is an event.
#   N      \x.               NP    \F.  where F says something of an individual
#   PP     \x.               S     \K.  where K says something more of the event
#   S\NP   \Q K.  where Q is the subject's NP
#
# The prover knows these operators, and the marks in prover/marks.py:
#   Within(e, P)    P holds in what e hopes, says or allows. It need not hold in fact.
#   The(x)          Equal definite descriptions name one thing. The description precedes the mark.
#   Given(x)        As The(x) does, this lets "x does not run" contradict that one such runs.
#   Implied(P)      A sentence that is asserted gives P. One that is to be proved does not need it.
#   Presuppose(P)   P is taken for granted, even under negation.
#   Then(P)        P described a thing at a past time. It need not now.
#   Remark(P)      P is claimed outright, even in what is denied or only possible.
#   Assume(P)       P is true by the meaning of the word.
#   Count(x), Degree(A, x)   Whole numbers.
# Any other predicate with a formula or a lambda among its arguments is opaque: it follows only
# from itself with the same argument. That is the meaning of all that is in doubt.
format: 2

definitions:
  it: \x F.F(x)
  anything: \x.True
  thing: \x.$word(x) & $referent(x)
  # x does what the verb phrase V says.
  does: \V x.V(it(x), anything)
  # The word's own event, with its subject and with whatever R and K add.
  event: \x K R.exists e.($word(e) & $role(e, x) & R(e) & $marks(e) & K(e))
  undergoes: \x K R.exists e.($word(e) & Obj(e, x) & R(e) & $marks(e) & K(e))
  # It is done to y in a sense that needs what follows: who calls y a fool does not call y.
  affects: \e y.Affected(e, y) & Transitive(e) & Shifted(e)
  affected: \y K R.exists e.($word(e) & affects(e, y) & R(e) & $marks(e) & K(e))
  # The subject of the clause whose event is e does what W says.
  doer: \W e.all x.($role(e, x) -> does(W, x))
  modal: \M P.exists e.(M(e) & Within(e, P))
  formerly: \P.exists s.(Past(s) & Within(s, P))
  timed: \A e.modal($word(e), A(anything))
  some: \N F.exists x.(N(x) & F(x))
  # The purpose of e is that x do what V says.
  aims: \e V x.some(Purpose(e), \p.Within(p, does(V, x)))
  no: \N F.-some(N, F)
  every: \N F.all x.(N(x) -> F(x))
  the: \N F.exists x.(N(x) & The(x) & F(x))
  given: \N F.exists x.(N(x) & Given(x) & F(x))
  entire: \N F.given(\x.N(x) & Entire(x), F)
  # A plurality that is a majority of the Ns. It is no majority of any other noun.
  most: \N F.given(\x.N(x) & Most(N, x), F) & Assume(some(N, anything) -> some(N, Most(N)))
  few: \N F.no(\x.N(x) & Many(x), F)
  counted: \R N.some(\x.N(x) & R(Count(x)))
  two: \F.Implied(some($noun, \z.Plural(z) & Count(z) = $number & F(z)))
  jointly: \C A B F.C(A(F), B(F)) | A(\x.B(\y.exists z.(Member(x, z) & Member(y, z) & F(z))))
  denied: \V Q K.Q(\x.-V(it(x), K))
  # Who failed to pay may have paid later.
  omitted: \V x K.-V(it(x), \e.Undated(e) & K(e))
  owned: \N y x.N(x) & Poss(x, y) & $bygone(x)
  # In "his shirt is white", it may be one that he only wears.
  worn: \N y x.N(x) & (Poss(x, y) | Wears(y, x)) & Implied(Has(y, x))
  belonging: \N y x.owned(N, y, x) & Implied(of_p(x, y))
  # The father of Bill who is the brother of Tom is no father of Tom.
  related: \N y x.owned(N, y, x) & of_p(x, y) & $noun(of_p, x, y)
  # An adverb in whose scope nothing is claimed.
  hedged: \V Q K.Q(\x.$word(x, \y.V(it(y), K)))

words:
  # ---- Words that add nothing
  - {category: PR, when: absorbed, meaning: anything}
  - {category: N/N (N/N)/(N/N) (S\NP)\(S\NP) (S\NP)/(S\NP), lemma: $absorbed $scant,
     meaning: \X.X}
  - {category: PR, meaning: $word}
  - {category: ",", meaning: \X.X}
  - {category: 'NP[than]/NP NP\NP', lemma: than as be is was are do does did has $reflexive,
     meaning: \Q.Q}
  - {category: 'S[em]/S[dcl] (S[to]\NP)/(S[b]\NP)', lemma: that to in_order_to, meaning: \X.X}
  - {category: S/S S\S (S\NP)\(S\NP) (S\NP)/(S\NP), when: idle, meaning: \X.X}

  # ---- Conjunctions. "A hat and coat" is a hat and a coat, so "and" distributes over nouns.
  - {category: conj, when: misjoined, meaning: '\p q.$word(p, q)'}
  - {category: conj, when: ranged, meaning: '\p q.Between(p, q)'}
  - {category: conj, lemma: "nor ,", when: paired, distributes: true, meaning: \p q.-p & -q}
  - {category: conj, lemma: or and/or $disjunctive, meaning: \p q.p | q}
  - {category: conj, lemma: "and but yet then as_well_as plus , ;", distributes: true,
     meaning: \p q.p & q}
  - {category: conj, meaning: '\p q.$word(p, q)'}

  # ---- Nouns, names and pronouns
  - {category: N, lemma: someone somebody, when: alone, meaning: '\x.person_n(x) & Single(x)'}
  - {category: N, when: anybody, meaning: person_n}
  - {category: N, when: anything, meaning: anything}
  - {category: N, lemma: each_other here, meaning: \x.x = $name}
  - {category: N, lemma: those one, meaning: \x.Mentioned(x) & $whole(x)}
  - {category: N, lemma: others, meaning: \x.Other(x) & Plural(x) & $whole(x)}
  - {category: N, lemma: other another, meaning: \x.Other(x) & $whole(x)}
  - {category: N, when: name, meaning: \x.x = $name}
  - {category: N, pos: JJ, when: hue bare, meaning: \x.$word(x) & Implied(Attire(x))}
  - {category: N, lemma: $quoted $figurative, meaning: '\x.SoCalled($word, x)'}
  - {category: N, when: crafted, meaning: 'Likeness($word)'}
  - {category: N, when: personified, meaning: 'Personified($word)'}
  - {category: N, lemma: piece bit, when: -unspecified, meaning: anything}
  - {category: N, lemma: pair couple, when: peopled -plural,
     meaning: \x.Count(x) = 2 & Implied(Party(x))}
  - {category: N, when: company unspecified,
     meaning: \x.thing(x) & Implied(person_n(x) & Plural(x) & Party(x))}
  - {category: N, lemma: group crowd, when: thronged -plural,
     meaning: '\x.$word(x) & Implied(Party(x) & Numerous(x) & Many(x) & Many(person_n, x))'}
  - {category: N, lemma: group crowd bunch pack herd flock, when: peopled -plural,
     meaning: \x.$word(x) & Implied(Party(x) & Numerous(x))}
  - {category: N, when: several vague subset, meaning: \x.$word(x) & Implied(Plural(x)) & Subset(x)}
  # Where two men ride horses, each may ride only one.
  - {category: N, when: several vague shared, meaning: \x.thing(x) & Implied(Plural(x) & $word(x))}
  - {category: N, when: several vague, meaning: \x.thing(x) & Implied(Plural(x))}
  - {category: N, when: several subset, meaning: \x.thing(x) & Plural(x) & Subset(x)}
  - {category: N, when: several, meaning: \x.thing(x) & Plural(x)}
  - {category: N, when: plural partitive, meaning: \x.$word(x) & Subset(x)}
  - {category: N, when: alone, meaning: \x.thing(x) & Single(x)}
  - {category: N, when: juvenile, meaning: \x.thing(x) & Implied(young_a(x))}
  - {category: N, meaning: thing}
  - {category: NP, lemma: none neither, meaning: no(Mentioned)}
  - {category: NP, lemma: all both each, meaning: every(Mentioned)}
  - {category: NP, lemma: some, meaning: some(Mentioned)}
  - {category: NP, lemma: another others, meaning: some(\x.Other(x) & $whole(x))}
  - {category: NP, lemma: i you he she it we they him her them there this that these those mine
     yours his hers ours theirs each_other $reflexive, meaning: it($name)}
  - {category: NUM, when: numeral, meaning: $number}
  - {category: NUM, strained: true, meaning: $number}

  # ---- Determiners
  - {category: NP/N, lemma: the these those, when: partitive, meaning: some}
  - {category: NP/N, lemma: the, when: plural, meaning: entire}
  - {category: NP/N, lemma: the, meaning: the}
  - {category: NP/N, lemma: these those, meaning: '\N.entire(\x.N(x) & $word(x))'}
  - {category: NP/N, lemma: this that, meaning: '\N.the(\x.N(x) & $word(x))'}
  # Anna's former student may be someone else's student now.
  - {category: NP/N, pos: PRP$, head: $vacated, when: -partitive,
     meaning: '\N.the(\x.N(x) & FormerPoss(x, $name))'}
  - {category: (NP/N)\NP, head: $vacated, when: -partitive,
     meaning: '\Q N F.Q(\y.given(\x.N(x) & FormerPoss(x, y), F))'}
  - {category: NP/N, pos: PRP$, when: garment, meaning: '\N.given(worn(N, $name))'}
  - {category: (NP/N)\NP, when: garment, meaning: '\Q N F.Q(\y.given(worn(N, y), F))'}
  - {category: NP/N, pos: PRP$, when: partitive, meaning: '\N.some(owned(N, $name))'}
  - {category: NP/N, pos: PRP$, when: plural, meaning: '\N.entire(owned(N, $name))'}
  - {category: NP/N, pos: PRP$, head: $relational, meaning: '\N.the(related(N, $name))'}
  - {category: NP/N, pos: PRP$, meaning: '\N.the(owned(N, $name))'}
  - {category: (NP/N)\NP, when: partitive, meaning: '\Q N F.Q(\y.some(owned(N, y), F))'}
  - {category: (NP/N)\NP, when: plural, meaning: '\Q N F.Q(\y.entire(owned(N, y), F))'}
  - {category: (NP/N)\NP, head: $relational, meaning: '\Q N F.Q(\y.given(related(N, y), F))'}
  - {category: (NP/N)\NP, head: $ownable, meaning: '\Q N F.Q(\y.given(belonging(N, y), F))'}
  - {category: (NP/N)\NP, meaning: '\Q N F.Q(\y.given(owned(N, y), F))'}
  - {category: NP/N, lemma: a an, when: scene, meaning: given}
  # "A whale is a mammal" may speak of the kind.
  - {category: NP/N, lemma: a an, when: typical, meaning: '\N.some(\x.N(x) | Kind(N, x))'}
  # Who did not eat some apples may have eaten others.
  - {category: NP/N, lemma: some, when: overruled, meaning: '\N.some(\x.N(x) & Certain(x))'}
  - {category: NP/N, lemma: a an some one_or_more, meaning: some}
  - {category: NP/N, lemma: another, meaning: '\N.some(\x.N(x) & Other(x))'}
  - {category: NP/N, lemma: no none neither not_a_single, meaning: no}
  - {category: NP/N, lemma: any either, when: downward, meaning: some}
  # In "they are all doctors", "all" goes with the subject.
  - {category: NP/N, lemma: all both, head: $predicative, meaning: some}
  - {category: NP/N, lemma: both,
     meaning: '\N F.entire(\x.N(x) & Count(x) = 2, F) & Implied(every(N, F))'}
  # "Every dog" takes it that there are dogs. "Everyone who cheats" does not take it that any does.
  - {category: NP/N, lemma: every all each, when: -restricted,
     meaning: '\N F.every(N, F) & Presuppose(some(N, Plural))'}
  - {category: NP/N, when: universal, meaning: every}
  - {category: NP/N, lemma: not_every not_all, meaning: '\N F.-every(N, F)'}
  - {category: NP/N, lemma: most more_than_half, meaning: most}
  - {category: NP/N, lemma: almost_all almost_every nearly_all nearly_every,
     meaning: '\N F.most(N, \x.NearlyAll(N, x) & F(x))'}
  - {category: NP/N, lemma: many much a_lot_of lots_of plenty_of,
     meaning: '\N.some(\x.N(x) & Many(x) & Many(N, x) & Count(x) > 2)'}
  - {category: NP/N, lemma: several a_few a_number_of at_least_a_few, meaning: 'counted(\n.n > 2)'}
  - {category: NP/N, lemma: few little not_many not_much not_a_lot_of, meaning: few}
  - {category: NP/N, lemma: very_few almost_no hardly_any,
     meaning: '\N F.few(N, F) & no(\x.N(x) & Appreciable(x), F)'}
  - {category: NP/N, lemma: more enough half at_least_half,
     meaning: '\N.some(\x.N(x) & $word(N, x))'}
  - {category: (NP/N)/NUM, lemma: at_least no_less_than no_fewer_than,
     meaning: '\m.counted(\n.n >= m)'}
  - {category: (NP/N)/NUM, lemma: more_than over, meaning: '\m.counted(\n.n > m)'}
  - {category: (NP/N)/NUM, lemma: at_most no_more_than up_to,
     meaning: '\m N F.-counted(\n.n > m, N, F)'}
  - {category: (NP/N)/NUM, lemma: less_than fewer_than under,
     meaning: '\m N F.-counted(\n.n >= m, N, F)'}
  - {category: (NP/N)/NUM, lemma: exactly precisely just only,
     meaning: '\m N F.counted(\n.n = m, N, F) & -counted(\n.n > m, N, F)'}
  - {category: (NP/N)/NUM, lemma: about around nearly almost roughly approximately some,
     meaning: '\m N.some(\x.N(x) & $word(x, m))'}
  # "They" names one plurality. All of them are that plurality, and some of them are not.
  - {category: N/NP, lemma: of, object: $pronoun, when: subset, meaning: '\Q x.Q(\y.Among(x, y))'}
  - {category: N/NP, lemma: of, object: $pronoun $plural, meaning: '\Q x.Q(\y.x = y)'}
  # Half of an apple is no apple.
  - {category: N/NP, lemma: of, meaning: '\Q x.Q(\y.Part(x, y))'}
  - {category: 'NP/(S[dcl]\NP) NP/(S[dcl]/NP)', lemma: what,
     meaning: '\V.the(\x.$word(x, does(V)))'}
  - {category: NP/NP, lemma: either neither even, meaning: \Q.Q}
  - {category: NP/NP, lemma: all both, head: $predicative, meaning: \Q.Q}
  - {category: NP/NP, lemma: all both, meaning: '\Q F.Q(F) & every(\x.Q(\y.x = y), F)'}
  - {category: NP/NP, lemma: more_than at_least at_most less_than fewer_than, strained: true,
     meaning: '\Q F.$word(Q(F))'}
  - {category: NP/NP, lemma: not, meaning: \Q F.-Q(F)}
  - {category: NP/NP, lemma: only, head: $name $pronoun $bare $definite,
     meaning: '\Q F.Q(F) & every(F, \x.Q(\y.x = y))'}
  - {category: NP/NP, lemma: only just, meaning: '\Q F.Q(F) & $word(Q, F)'}
  - {category: (NP\NP)/NP, lemma: of, object: $partitive,
     meaning: &same '\P Q F.Q(\x.P(\y.x = y) & F(x))'}
  - {category: (NP\NP)/NP, lemma: of, when: recounted, meaning: '\P Q F.Q(\x.P(of_p(x)) & F(x))'}
  - {category: (NP\NP)/NP, when: enumerated, meaning: '\P Q F.Q(F) & P(F)'}
  - {category: (NP\NP)/NP, when: address, meaning: '\P Q F.Q(\x.P(\y.in_p(x, y)) & F(x))'}
  - {category: (NP\NP)/NP, lemma: ",", when: identifying outlived -listed,
     meaning: '\P Q F.Q(\x.P(\y.x = y & Bygone(y)) & Bygone(x) & F(x))'}
  - {category: (NP\NP)/NP, lemma: ",", when: identifying remark -listed,
     meaning: '\P Q F.Q(\x.Remark(P(\y.x = y)) & F(x))'}
  - {category: (NP\NP)/NP, lemma: ",", when: identifying -listed, meaning: *same}
  - {category: (NP\NP)/NP, lemma: ",", when: detail -listed,
     meaning: '\P Q F.Q(\x.$word(x, P) & F(x)) & Implied(P(anything))'}
  - {category: (NP\NP)/NP (NP\NP)/S, lemma: ",", when: -listed,
     meaning: '\P Q F.Q(\x.$word(x, P) & F(x))'}

  # ---- Before a noun
  - {category: N/N, when: name, meaning: '\N x.N(x) & Compound(x, $name)'}
  - {category: N/N, when: lapsed, meaning: &alleged '\N x.$word(N, x)'}
  - {category: N/N, when: privative, meaning: '\N x.-N(x) & $word(N, x)'}
  - {category: N/N, lemma: toy, meaning: '\N x.$word(x) & $word(N, x)'}
  - {category: N/N, lemma: $noncommittal $decreasing $universal $negation fewer less least,
     meaning: *alleged}
  - {category: N/N, pos: JJS, meaning: '\N x.N(x) & Superlative($word, N, x)'}
  - {category: N/N, lemma: older younger, head: $animate, meaning: \N x.N(x) & $word(x)}
  - {category: N/N, pos: JJR, meaning: '\N x.N(x) & Comparative($word, $noun, x)'}
  # The second tallest boy is not the tallest.
  - {category: N/N, lemma: second third fourth fifth next, when: ranked, meaning: *alleged}
  - {category: N/N, lemma: first second third last next only sole main favorite favourite,
     meaning: '\N x.N(x) & $word(N, x)'}
  - {category: N/N, lemma: multiple, head: $plural, meaning: \N x.N(x) & Count(x) > 1}
  - {category: N/N, lemma: other, meaning: \N x.N(x) & Other(x)}
  - {category: N/N, lemma: colored coloured, when: tinted, meaning: \N.N}
  # A black and white shirt is not a white shirt.
  - {category: N/N, when: mottled, meaning: '\N x.N(x) & Partly($word, x)'}
  - {category: N/N, when: relative, meaning: '\N x.N(x) & $then($word($noun, x))'}
  - {category: N/N, pos: VBN, meaning: '\N x.N(x) & undergoes(x, anything, anything)'}
  - {category: N/N, pos: VBG, when: purpose, meaning: '\N x.N(x) & Purpose(x, $word)'}
  - {category: N/N, pos: VBG, meaning: '\N x.N(x) & event(x, anything, anything)'}
  - {category: N/N, lemma: baby toddler teen, head: $plain, meaning: '\N x.N(x) & $word(x)'}
  - {category: N/N, pos: NN, head: $name, when: title, meaning: \N x.N(x) & $word(x)}
  # A dog owner is no dog, but has to do with one. A ghost story takes no ghost.
  - {category: N/N, pos: NN, head: $abstract $depiction $relational,
     meaning: '\N x.N(x) & $word($noun, x)'}
  - {category: N/N, pos: NN, lemma: $eventive $contents, meaning: '\N x.N(x) & $word($noun, x)'}
  - {category: N/N, pos: NN, meaning: '\N x.N(x) & some($word, \y.Compound(x, y))'}
  - {category: N/N, meaning: \N x.N(x) & $then($word(x))}
  - {category: (N/N)/(N/N), head: colored coloured, when: mottled,
     meaning: '\A N x.N(x) & Partly($word, x)'}
  - {category: (N/N)/(N/N), head: colored coloured, meaning: '\A N x.N(x) & $word(x)'}
  - {category: (N/N)/(N/N), head: dye paint, when: hue, meaning: '\A N x.A(N, x) & $word(x)'}
  - {category: (N/N)/(N/N), when: noncommittal hedging, meaning: '\A N x.N(x) & $word(A(N), x)'}
  - {category: (N/N)/(N/N), lemma: $noncommittal, meaning: '\A N x.$word(A(N), x)'}
  - {category: (N/N)/(N/N), lemma: most least more less too $decreasing $negation,
     meaning: '\A N x.$word(A(N), x) & Modified(N, A, x)'}
  - {category: (N/N)/(N/N), meaning: '\A N x.A(N, x) & $word(A(anything), x)'}

  # ---- After a noun
  - {category: (N\N)/NP, when: absorbed, meaning: '\Q N x.N(x) & Q(anything)'}
  # Who ate a slice of the cake did not eat the cake, and two pairs of shoes are not two shoes.
  - {category: (N\N)/NP, lemma: of, head: piece slice bit chunk strip, object: $definite,
     meaning: '\Q N x.N(x) & Q(\y.Part(x, y))'}
  - {category: (N\N)/NP, lemma: of, head: city town village island, object: $name,
     meaning: '\Q N x.N(x) & Q(\y.x = y)'}
  - {category: (N\N)/NP, lemma: of, when: recounted, meaning: '\Q N x.N(x) & Q(\y.of_p(x, y))'}
  # In a group of men and women, nobody is both.
  - {category: (N\N)/NP, lemma: of, head: $portion $collection, when: assorted human,
     meaning: '\Q N x.N(x) & Q(\y.Included(y, x)) & Implied(person_n(x) & Plural(x))'}
  - {category: (N\N)/NP, lemma: of, head: $portion $collection, when: assorted,
     meaning: '\Q N x.N(x) & Q(\y.Included(y, x))'}
  - {category: (N\N)/NP, lemma: of, head: $portion $collection, meaning: '\Q N x.N(x) & Q(\y.x = y)'}
  - {category: (N\N)/NP, lemma: except except_for other_than apart_from $exceptive,
     meaning: '\Q N x.N(x) & -Q(\y.x = y)'}
  - {category: (N\N)/NP, lemma: without, meaning: '\Q N x.N(x) & -Q(\y.with_p(x, y))'}
  - {category: (N\N)/NP, lemma: $framing $respect, meaning: &undone '\Q N x.$word(N, x, Q)'}
  - {category: (N\N)/NP, lemma: but, strained: true, meaning: *undone}
  - {category: (N\N)/NP, lemma: including such_as, when: exemplifying,
     meaning: '\Q N x.N(x) & $word(x, Q) & Implied(Q(\y.$noun(y) & Included(y, x)))'}
  - {category: (N\N)/NP, lemma: $contrasting $topical $means $contents,
     meaning: '\Q N x.N(x) & $word(x, Q)'}
  - {category: (N\N)/NP, when: prospective,
     meaning: '\Q N x.N(x) & Within(x, Q(\y.$word(x, y)))'}
  - {category: (N\N)/NP, lemma: of, head: $relational,
     meaning: '\Q N x.N(x) & Q(\y.of_p(x, y) & $noun(of_p, x, y))'}
  - {category: (N\N)/NP, lemma: of, when: belonging,
     meaning: '\Q N x.N(x) & Q(\y.of_p(x, y) & Implied(Poss(x, y)))'}
  - {category: (N\N)/NP, lemma: with, when: bygone,
     meaning: '\Q N x.N(x) & Q(\y.with_p(x, y)) & $bygone(x)'}
  - {category: (N\N)/NP, when: bygone, meaning: '\Q N x.N(x) & formerly(Q(\y.$word(x, y)))'}
  - {category: (N\N)/NP, when: sporting,
     meaning: '\Q N x.N(x) & Q(\y.with_p(x, y) & Implied(in_p(x, y)))'}
  - {category: (N\N)/NP, when: clothed,
     meaning: '\Q N x.N(x) & Q(\y.in_p(x, y) & Implied(person_n(x) & Attire(y)))'}
  - {category: (N\N)/NP, when: mounted,
     meaning: '\Q N x.N(x) & Q(\y.on_p(x, y) & Implied(Rides(x, y)))'}
  - {category: (N\N)/NP, lemma: by, object: $animate, meaning: '\Q N x.N(x) & Q(\y.Author(x, y))'}
  - {category: (N\N)/NP, meaning: '\Q N x.N(x) & Q(\y.$word(x, y))'}
  # "The claim that John left" need not be one that he left behind.
  - {category: '(N\N)/(S[dcl]/NP)', lemma: that, head: $message,
     meaning: '\V N x.N(x) & $word(x, does(V))'}
  - {category: '(N\N)/(S[dcl]\NP)', lemma: who, head: $inert, meaning: '\V N x.N(x) & $word(x, does(V))'}
  - {category: &relative '(N\N)/(S[dcl]\NP) (N\N)/(S[dcl]/NP)', pos: W, when: remark,
     meaning: &remark '\V N x.N(x) & Remark(does(V, x))'}
  - {category: *relative, pos: W, meaning: '\V N x.N(x) & does(V, x)'}
  - {category: '((N\N)/(S[dcl]\NP))/N', lemma: whose,
     meaning: '\M V N x.N(x) & some(owned(M, x), does(V))'}
  - {category: '(N\N)/S[dcl]', head: fact, meaning: '\S N x.N(x) & S(anything) & $word(x, S)'}
  - {category: '(N\N)/S[dcl]', lemma: where, when: recounting,
     meaning: '\S N x.N(x) & $word(x, S) & Implied(S(\e.Where(e, x)))'}
  - {category: '(N\N)/(S[ng]\NP)', lemma: while, head: $headline, meaning: '\V N x.N(x) & does(V, x)'}
  - {category: '(N\N)/S[dcl]', lemma: while as, when: spliced, meaning: '\S N x.N(x) & S(anything)'}
  - {category: (N\N)/S (N\N)/PP (N\N)/N, meaning: '\S N x.N(x) & $word(x, S)'}
  - {category: (N\N)/(S\NP), meaning: '\V N x.N(x) & $word(x, does(V))'}
  - {category: N\N, when: whereabouts past, meaning: \N x.N(x) & formerly($word(x))}
  - {category: N\N, when: -noncommittal -negation -decreasing, meaning: \N x.N(x) & $word(x)}
  - {category: NP\NP, lemma: high low deep, meaning: '\Q F.Q(\x.$word(x) & F(x))'}
  - {category: (N\N)/(N\N), lemma: just right directly high low deep,
     meaning: '\A N x.A(N, x) & $word(A(N), x)'}

  # ---- Be, auxiliaries and modals
  - {category: (S\NP)/NP, when: existential, meaning: '\O Q K.O(K)'}
  - {category: (S\NP)/NP, lemma: be, when: distant, meaning: '\O Q K.Q(\x.$then(Away(x, O, K)))'}
  - {category: (S\NP)/NP, lemma: be, when: cleft, meaning: '\O Q K.O(anything) & Cleft(O, K)'}
  - {category: (S\NP)/NP, lemma: be, when: particular -past,
     meaning: '\O Q K.Q(\x.O(\y.x = y) & Current(x) & K(x))'}
  - {category: (S\NP)/NP, lemma: be, meaning: '\O Q K.Q(\x.$then(O(\y.x = y) & K(x)))'}
  - {category: &located (S\NP)/PP (S/NP)\PP, lemma: be, object: $spatial, when: past,
     meaning: '\P Q K.Q(\x.formerly(P(x) & K(x)))'}
  - {category: *located, lemma: be, meaning: '\P Q K.Q(\x.$then(P(x) & K(x)))'}
  - {category: '(S\NP)/(S[ng]\NP) (S\NP)/(S[pss]\NP) (S\NP)/(S[adj]\NP) (S\NP)/(S[pt]\NP)
       (S\NP)/(S[b]\NP)', lemma: be have do, meaning: \V.V}
  - {category: '(S\NP)/(S[pss]\NP)', lemma: get, meaning: \V.V}
  - {category: '(S\NP)/(S[b]\NP)', lemma: may_not might_not,
     meaning: '\V Q K.Q(\x.modal($word, -V(it(x), K)))'}
  - {category: '(S\NP)/(S[b]\NP)', lemma: must_not,
     meaning: '\V Q K.Q(\x.modal($word, -V(it(x), K)) & -modal(must_v, V(it(x), K)))'}
  - {category: '(S\NP)/(S[b]\NP)', lemma: should_not,
     meaning: '\V Q K.Q(\x.modal($word, -V(it(x), K)) & -modal(should_v, V(it(x), K)))'}
  # What must be flown by a pilot need not be flown.
  - {category: '(S\NP)/(S[b]\NP)', lemma: must should, when: reserved -absorbing,
     meaning: '\V Q K.Q(\x.$word(x, \y.V(it(y), K)))'}
  # That a bridge will be built does not say that there is one.
  - {category: '(S\NP)/(S[b]\NP)', lemma: can could will would may might must should shall,
     when: impersonal -absorbing, meaning: '\V Q K.modal($word, V(Q, K))'}
  - {category: '(S\NP)/(S[b]\NP)', lemma: can could will would may might must should shall,
     when: -absorbing, meaning: '\V Q K.Q(\x.modal($word, V(it(x), K)))'}
  - {category: '(S[ng]\NP)/(S[to]\NP)', lemma: go, when: -past,
     meaning: '\V Q K.Q(\x.modal(will_v, V(it(x), K)))'}

  # ---- Adjectives as predicates
  # That a doctor is needed, or a cure impossible, does not say that there is one.
  - {category: 'S[pss]\NP', when: averted -unrealized,
     meaning: '\Q K.exists e.($word(e) & Content(e, Q(Obj(e))) & $marks(e) & K(e))'}
  - {category: 'S[adj]\NP S[pss]\NP S[ng]\NP', lemma: $unrealized $averted lacking missing,
     meaning: '\Q K.exists e.($word(e) & Within(e, Q(\x.Obj(e, x))) & $marks(e) & K(e))'}
  - {category: 'S[adj]\NP', lemma: present, when: introduced, meaning: \Q.Q}
  - {category: 'S[adj]\NP', lemma: else, meaning: '\Q K.Q(\x.Other(x) & K(x))'}
  - {category: 'S[adj]\NP', when: whereabouts past, meaning: '\Q K.Q(\x.formerly($word(x) & K(x)))'}
  - {category: 'S[adj]\NP', pos: JJ, when: compared, meaning: '\Q K.Q(\x.$word(x) & K(x))'}
  - {category: 'S[adj]\NP', pos: VBN, meaning: &passive '\Q K.Q(\x.undergoes(x, K, anything))'}
  - {category: 'S[adj]\NP', pos: JJS JJR,
     meaning: '\Q K.Q(\x.$then(Comparative($word, x) & K(x)))'}
  - {category: 'S[adj]\NP', when: mottled, meaning: '\Q K.Q(\x.$then(Partly($word, x) & K(x)))'}
  # Who is good at chess need not be good.
  - {category: 'S[adj]\NP', when: qualified felt,
     meaning: '\Q K.Q(\x.$then(exists s.($word(s) & Bearer(s, x) & K(s)) & Implied($word(x))))'}
  - {category: 'S[adj]\NP', when: qualified,
     meaning: '\Q K.Q(\x.$then(exists s.($word(s) & Bearer(s, x) & K(s))))'}
  - {category: 'S[adj]\NP', when: relative, meaning: '\Q K.Q(\x.$then($word($noun, x) & K(x)))'}
  - {category: 'S[adj]\NP', meaning: '\Q K.Q(\x.$then($word(x) & K(x)))'}
  - {category: '(S[adj]\NP)/NP[than]',
     meaning: '\P Q K.Q(\x.P(\y.Degree($word, x) > Degree($word, y)) & K(x))'}
  - {category: &degree '((S[adj]\NP)/NP[than])/(S[adj]\NP)', lemma: more,
     meaning: '\A P Q K.Q(\x.P(\y.Degree(does(A), x) > Degree(does(A), y)) & K(x))'}
  - {category: *degree, lemma: less,
     meaning: '\A P Q K.Q(\x.P(\y.Degree(does(A), x) < Degree(does(A), y)) & K(x))'}
  - {category: *degree, lemma: as,
     meaning: '\A P Q K.Q(\x.P(\y.Degree(does(A), x) >= Degree(does(A), y)) & K(x))'}
  - {category: '(S[adj]\NP)\NP', meaning: '\M Q K.Q(\x.$then(M(\y.Measure($word, x, y)) & K(x)))'}
  - {category: &that '(S[adj]\NP)/S[em] (S[adj]\NP)/S[dcl]', lemma: true,
     meaning: \S Q K.S(anything)}
  - {category: *that, lemma: false untrue, meaning: \S Q K.-S(anything)}
  - {category: *that, lemma: clear obvious known aware glad sad sorry happy surprised angry,
     meaning: '\S Q K.S(anything) & Q(\x.$word(x, S) & K(x))'}
  - {category: &to '(S[adj]\NP)/(S[to]\NP)', lemma: able, when: -past,
     meaning: '\V Q K.Q(\x.modal(can_v, V(it(x), K)))'}
  - {category: *to, lemma: unable, when: -past, meaning: '\V Q K.Q(\x.-modal(can_v, V(it(x), K)))'}
  - {category: *to, lemma: about ready, meaning: '\V Q K.Q(\x.$then(modal($word, does(V, x)) & K(x)))'}
  - {category: *to, when: extraposed,
     meaning: '\V Q K.the(Activity(does(V)), \x.$then($word(x) & K(x)))'}
  - {category: *to, meaning: '\V Q K.Q(\x.$word(x, does(V)) & K(x))'}

  # ---- Passives
  - {category: 'S[pss]\NP S[adj]\NP', when: sited, meaning: \Q.Q}
  - {category: 'S[pss]\NP', lemma: make keep leave, when: predicated,
     meaning: '\Q K.Q(\x.exists e.($word(e) & Affected(e, x) & $marks(e) & K(e)))'}
  - {category: 'S[pss]\NP', when: -figurative, meaning: *passive}
  - {category: '(S[pss]\NP)/NP', when: giving,
     meaning: '\O Q K.Q(\x.O(\y.undergoes(y, K, \e.to_p(e, x))))'}
  - {category: '(S[pss]\NP)/(S[adj]\NP)', lemma: dye paint color colour,
     meaning: '\A Q K.Q(\x.does(A, x) & undergoes(x, K, anything))'}
  - {category: '(S[pss]\NP)/(S[adj]\NP)', lemma: make keep leave,
     meaning: '\A Q K.Q(\x.does(A, x) & exists e.($word(e) & Affected(e, x) & $marks(e) & K(e)))'}
  - {category: '(S[pss]\NP)/(S[to]\NP)', lemma: force compel,
     meaning: '\V Q K.Q(\x.does(V, x) & undergoes(x, K, \e.Within(e, does(V, x))))'}
  - {category: '(S[pss]\NP)/(S[to]\NP)', lemma: order,
     meaning: '\V Q K.Q(\y.affected(y, K, \e.Within(e, does(V, y))))'}
  - {category: '(S[pss]\NP)/(S[to]\NP)', when: urging,
     meaning: '\V Q K.Q(\x.undergoes(x, K, \e.Within(e, does(V, x))))'}

  # ---- Verbs with a clause
  - {category: &clause '(S\NP)/S[em] (S\NP)/S[dcl]', pos: VB,
     lemma: know realize realise discover notice remember learn find_out,
     meaning: '\S Q K.Q(\x.S(anything) & event(x, K, \e.Within(e, S(anything))))
       & Presuppose(S(anything))'}
  - {category: *clause, lemma: regret forget,
     meaning: '\S Q K.Q(\x.S(anything) & event(x, K, \e.Content(e, S))) & Presuppose(S(anything))'}
  - {category: *clause, lemma: prove show see reveal confirm,
     meaning: '\S Q K.Q(\x.S(anything) & event(x, K, \e.Within(e, S(anything))))'}
  - {category: *clause, lemma: $reporting $stating dream imagine hear, when: -figurative,
     meaning: '\S Q K.Q(\x.event(x, K, \e.Within(e, S(anything))))'}
  - {category: *clause, lemma: deny doubt,
     meaning: '\S Q K.Q(\x.event(x, K, \e.Against(e) & Within(e, -S(anything))))'}
  - {category: '(S[dcl]\NP)/S (S[b]\NP)/S (S[pt]\NP)/S', pos: VB,
     meaning: '\S Q K.Q(\x.event(x, K, \e.Content(e, S)))'}
  - {category: '((S\NP)/S)/NP', lemma: tell warn inform remind ask,
     meaning: '\O S Q K.Q(\x.O(\y.event(x, K, \e.Obj(e, y) & Content(e, S))))'}

  # ---- Verbs with a verb phrase
  - {category: &infinitive '(S\NP)/(S[to]\NP)', lemma: manage happen, meaning: \V.V}
  - {category: *infinitive, lemma: have, when: -past -negating -pending,
     meaning: '\V Q K.Q(\x.modal(must_v, V(it(x), K)))'}
  - {category: *infinitive, lemma: ought, meaning: '\V Q K.Q(\x.modal(should_v, V(it(x), K)))'}
  - {category: *infinitive, lemma: need require, when: -past -negating,
     meaning: '\V Q K.Q(\x.event(x, K, \e.Within(e, does(V, x)))
       & Implied(modal(must_v, V(it(x), K))))'}
  - {category: *infinitive, lemma: fail, meaning: '\V Q K.Q(\x.omitted(V, x, K))'}
  - {category: *infinitive, lemma: remember dare bother continue use, when: -passive,
     meaning: '\V Q K.Q(\x.V(it(x), K) & event(x, K, \e.Content(e, does(V))))'}
  - {category: *infinitive, lemma: refuse decline forget neglect,
     meaning: &unwilling '\V Q K.Q(\x.omitted(V, x, K)
       & event(x, K, \e.Against(e) & Within(e, -does(V, x))))'}
  - {category: *infinitive, when: purposeful,
     meaning: '\V Q K.Q(\x.event(x, K, \e.aims(e, V, x)))'}
  - {category: &gerund '(S\NP)/(S[ng]\NP)', lemma: avoid, meaning: *unwilling}
  - {category: '(S\NP)/(S[to]\NP) (S\NP)/(S[ng]\NP)', lemma: begin start, when: simultaneous outward,
     meaning: '\V Q K.Q(\x.event(x, K, \e.Within(e, does(V, x))) & Implied(V(it(x), K)))'}
  - {category: *infinitive, lemma: prepare, when: simultaneous poised,
     meaning: '\V Q K.Q(\x.event(x, K, \e.Within(e, does(V, x))) & Implied(modal(about_a, does(V, x))))'}
  - {category: *gerund, lemma: continue keep regret finish enjoy go sit stand,
     meaning: '\V Q K.Q(\x.V(it(x), K) & event(x, anything, \e.Within(e, does(V, x))))'}
  - {category: '(S\NP)/(S[to]\NP) (S\NP)/(S[ng]\NP)',
     lemma: want hope try attempt plan intend decide promise agree need have seem appear use begin start
       prepare wait struggle seek aim expect choose offer threaten vow claim pretend wish risk,
     meaning: '\V Q K.Q(\x.event(x, K, \e.Within(e, does(V, x))))'}
  - {category: '(S\NP)/(S[adj]\NP)', lemma: become get remain stay turn grow,
     meaning: '\A Q K.Q(\x.does(A, x) & event(x, K, \e.Within(e, does(A, x))))'}
  - {category: '(S\NP)/(S[adj]\NP)', lemma: sit stand lie,
     meaning: '\A Q K.Q(\x.does(A, x) & event(x, K, anything))'}
  - {category: '(S[dcl]\NP)/(S\NP) (S[b]\NP)/(S\NP) (S[ng]\NP)/(S\NP) (S[pt]\NP)/(S\NP)', pos: VB,
     meaning: '\V Q K.Q(\x.event(x, K, \e.Content(e, does(V))))'}
  # What someone sees or makes another do has happened. What they want or ask has not.
  - {category: '((S\NP)/(S[to]\NP))/NP', lemma: force compel,
     meaning: &seen '\O V Q K.Q(\x.O(\y.does(V, y)
       & event(x, K, \e.Obj(e, y) & Within(e, does(V, y)))))'}
  - {category: '((S\NP)/(S[to]\NP))/NP', lemma: order,
     meaning: '\O V Q K.Q(\x.O(\y.event(x, K, \e.affects(e, y) & Within(e, does(V, y)))))'}
  - {category: '((S\NP)/(S[to]\NP))/NP ((S\NP)/(S[b]\NP))/NP', when: urging,
     meaning: '\O V Q K.Q(\x.O(\y.event(x, K, \e.Obj(e, y) & Within(e, does(V, y)))))'}
  - {category: '((S\NP)/(S[to]\NP))/NP', lemma: use, when: fruitless, meaning: '\O V Q K.Q(\x.O(\y.
       event(x, K, \e.Obj(e, y) & aims(e, V, x))))'}
  - {category: '((S\NP)/(S[to]\NP))/NP', lemma: use,
     meaning: '\O V Q K.Q(\x.O(\y.V(it(x), \e.with_p(e, y) & K(e))
       & event(x, anything, \e.Obj(e, y))))'}
  - {category: '((S\NP)/(S[to]\NP))/NP', lemma: cause get,
     meaning: &caused '\O V Q K.Q(\x.O(\y.does(V, y)
       & event(x, K, \e.Affected(e, y) & Within(e, does(V, y)))))'}
  - {category: '((S\NP)/(S[b]\NP))/NP ((S\NP)/(S[ng]\NP))/NP', lemma: watch, when: simultaneous,
     meaning: '\O V Q K.Q(\x.O(\y.does(V, y) & event(x, K, \e.Obj(e, y))))'}
  - {category: &small '((S\NP)/(S[b]\NP))/NP ((S\NP)/(S[ng]\NP))/NP ((S\NP)/(S[pss]\NP))/NP
       ((S\NP)/(S[adj]\NP))/NP', lemma: see hear watch paint, meaning: *seen}
  - {category: *small, lemma: have, when: anatomical,
     meaning: '\O V Q K.Q(\x.O(\y.does(V, y) & event(x, K, \e.Obj(e, y))))'}
  - {category: *small, lemma: make get have keep leave, meaning: *caused}
  - {category: '((S[dcl]\NP)/(S\NP))/NP ((S[b]\NP)/(S\NP))/NP ((S[ng]\NP)/(S\NP))/NP
       ((S[pt]\NP)/(S\NP))/NP', pos: VB, object: $definite,
     meaning: '\O V Q K.Q(\x.O(\y.event(x, K, \e.affects(e, y) & Content(e, does(V)))))'}
  - {category: '((S[dcl]\NP)/(S\NP))/NP ((S[b]\NP)/(S\NP))/NP ((S[ng]\NP)/(S\NP))/NP
       ((S[pt]\NP)/(S\NP))/NP', pos: VB,
     meaning: '\O V Q K.Q(\x.event(x, K, \e.Content(e, O(does(V))) & Transitive(e)))'}
  - {category: '(S[pss]\NP)/(S\NP)', pos: VB, when: particular,
     meaning: '\V Q K.Q(\y.affected(y, K, \e.Content(e, does(V))))'}

  # ---- Other verbs. One that is figurative is left opaque.
  - {category: S\NP, pos: VB, when: -figurative, meaning: '\Q K.Q(\x.event(x, K, anything))'}
  - {category: &verb '(S[dcl]\NP)/NP (S[b]\NP)/NP (S[ng]\NP)/NP (S[pt]\NP)/NP', lemma: lack,
     meaning: '\O Q K.Q(\x.-O(\y.exists e.(have_v(e) & Subj(e, x) & Obj(e, y) & $marks(e) & K(e))))'}
  # Who keeps Mary from leaving does not keep her.
  - {category: *verb, lemma: prevent keep stop, when: hindering,
     meaning: '\O Q K.Q(\x.O(\y.event(x, K, \e.Hindered(e, y))))'}
  - {category: *verb, when: averted -unrealized,
     meaning: '\O Q K.Q(\x.event(x, K, \e.Content(e, O(Obj(e)))))'}
  - {category: *verb, when: unrealized -figurative,
     meaning: '\O Q K.Q(\x.event(x, K, \e.Within(e, O(Obj(e)))))'}
  - {category: *verb, pos: VB, object: $reflexive, meaning: '\O Q K.Q(\x.event(x, K, \e.Obj(e, x)))'}
  - {category: *verb, pos: VB, when: -figurative,
     meaning: '\O Q K.Q(\x.O(\y.event(x, K, \e.Obj(e, y))))'}
  - {category: ((S\NP)/NP)/NP, lemma: bake cook buy build knit fetch pour get,
     meaning: '\I O Q K.Q(\x.I(\z.O(\y.event(x, K, \e.Obj(e, y) & for_p(e, z) & for_p(y, z)))))'}
  - {category: ((S\NP)/NP)/NP, when: giving -figurative,
     meaning: '\I O Q K.Q(\x.I(\z.O(\y.event(x, K, \e.Obj(e, y) & to_p(e, z)))))'}
  - {category: '((S[dcl]\NP)/NP)/NP ((S[b]\NP)/NP)/NP ((S[ng]\NP)/NP)/NP ((S[pt]\NP)/NP)/NP',
     pos: VB, when: -figurative -averting -sparing,
     meaning: '\I O Q K.Q(\x.I(\z.event(x, K, \e.affects(e, z) & Within(e, O(Theme(e))))))'}
  - {category: '(S[pss]\NP)/NP', pos: VB, when: -figurative -averting -sparing,
     meaning: '\O Q K.Q(\z.affected(z, K, \e.Within(e, O(Theme(e)))))'}
  # A verb has a PP as its argument in "on it stood a vase", and in other parsers' derivations.
  - {category: '(S[pss]\NP)/PP', meaning: '\P Q K.Q(\x.undergoes(x, K, P))'}
  - {category: (S/NP)\PP, lemma: sit stand lie, when: past,
     meaning: '\P Q K.Q(\x.event(x, K, P) & Implied(formerly(P(x))))'}
  - {category: (S\NP)/PP (S/NP)\PP, pos: VB, meaning: '\P Q K.Q(\x.event(x, K, P))'}
  - {category: ((S\NP)/PP)/NP, pos: VB,
     meaning: '\O P Q K.Q(\x.O(\y.event(x, K, \e.Obj(e, y) & P(e))))'}

  # ---- Negation and adverbs
  # "All the guests did not leave" may deny that all did, or that any did.
  - {category: &adverb (S\NP)\(S\NP) (S\NP)/(S\NP), when: negation sweeping,
     meaning: '\V Q K.-V(Q, K) & $word(V(Q, K))'}
  - {category: *adverb, lemma: no_longer, meaning: '\V Q K.Q(\x.-V(it(x), K) & Formerly(V, x))'}
  - {category: *adverb, when: negation, meaning: denied}
  # Who sometimes does not smoke may smoke, and who is sometimes happy may be sad now.
  - {category: *adverb, when: frequency negated, meaning: '\V Q K.$word(V(Q, K))'}
  - {category: *adverb, when: frequency stated, meaning: '\V Q K.Q(\x.modal($word, V(it(x), K)))'}
  - {category: *adverb, when: decreasing,
     meaning: '\V Q K.Q(\x.-V(it(x), \e.often_r(e) & K(e)) & $word(x, \y.V(it(y), K)))'}
  - {category: *adverb, lemma: all each, meaning: '\V Q K.V(Q, K) & V(every(\x.Q(\y.x = y)), K)'}
  # Who always runs in the park does not always run.
  - {category: *adverb, lemma: only always usually generally normally mainly,
     meaning: '\V Q K.Q(\x.V(it(x), K)) & hedged(V, Q, K)'}
  - {category: *adverb, lemma: initially originally once, when: past -negated,
     meaning: &manner '\V Q K.V(Q, \e.$word(e) & K(e))'}
  - {category: *adverb, when: evaluative, meaning: '\V Q K.V(Q, K) & $word(V(Q, K))'}
  - {category: *adverb, when: guessing -negated, meaning: '\V Q K.modal($word, V(Q, K))'}
  - {category: *adverb, when: noncommittal, meaning: hedged}
  - {category: (S\NP)/(S\NP), when: whereabouts -negated,
     meaning: '\V Q K.Q(\x.V(it(x), K) & $word(x))'}
  - {category: &very '(S[adj]\NP)/(S[adj]\NP)', lemma: no, meaning: denied}
  - {category: *very, lemma: too more less least equally as, meaning: hedged}
  - {category: *very, meaning: '\A Q K.Q(\x.A(it(x), K) & $word(does(A), x))'}
  - {category: *adverb, pos: RB, when: outscoping, meaning: '\V Q K.V(Q, K) & $word(V(Q, K))'}
  - {category: *adverb, pos: RB, meaning: *manner}
  - {category: ((S\NP)\(S\NP))/((S\NP)\(S\NP)), when: -noncommittal -negation -decreasing,
     meaning: '\A V Q K.A(V, Q, \e.$word(e) & K(e))'}
  - {category: '((S\NP)\(S\NP))/NP[than]', meaning: '\P V Q K.Q(\x.V(it(x), K)
       & P(\y.Degree(\z.V(it(z), $word), x) > Degree(\z.V(it(z), $word), y)))'}
  - {category: ((S\NP)\(S\NP))/N, when: -decreasing, meaning: '\N V Q K.V(Q, \e.$word(N, e) & K(e))'}
  - {category: S/S S\S, pos: RB, when: -noncommittal -negation -decreasing -frequency -outscoping,
     meaning: '\S K.S(\e.$word(e) & K(e))'}
  - {category: S/S S\S, when: guessing, meaning: '\S K.modal($word, S(K))'}
  - {category: S/S S\S, lemma: also still moreover too $evaluative, meaning: '\S K.S(K) & $word(S(K))'}
  - {category: (S/S)/N, when: -decreasing -general, meaning: '\N S K.S(\e.$word(N, e) & K(e))'}

  # ---- Prepositions
  - {category: &preposition ((S\NP)\(S\NP))/NP ((S\NP)/(S\NP))/NP,
     lemma: by, object: $reflexive, meaning: '\O V Q K.V(Q, \e.alone_r(e) & K(e))'}
  - {category: *preposition, head: $unrealized $averted, when: agent,
     meaning: '\O V Q K.O(\y.V(Q, \e.Subj(e, y) & K(e)))'}
  - {category: *preposition, when: agent,
     meaning: '\O V Q K.Q(\x.O(\y.V(it(x), \e.Subj(e, y) & K(e))))'}
  - {category: *preposition, lemma: according_to except except_for apart_from other_than but $respect,
     meaning: '\O V Q K.$word(O, V(Q, K))'}
  - {category: *preposition, when: framing,
     meaning: '\O V Q K.Q(\x.O(\y.modal(\s.in_p(s, y), V(it(x), K))))'}
  - {category: *preposition, lemma: without,
     meaning: '\O V Q K.V(Q, \e.-O(\y.with_p(e, y)) & K(e))'}
  - {category: *preposition, head: $passive, when: means,
     meaning: '\O V Q K.V(Q, \e.($word(e, O) | O(Subj(e))) & K(e))'}
  - {category: *preposition, lemma: $contrasting $topical $means,
     meaning: '\O V Q K.V(Q, \e.$word(e, O) & K(e))'}
  - {category: *preposition, when: prospective,
     meaning: '\O V Q K.V(Q, \e.Within(e, O($word(e))) & K(e))'}
  - {category: *preposition, object: $reflexive,
     meaning: '\O V Q K.Q(\x.V(it(x), \e.$word(e, x) & K(e)))'}
  # Who speaks to nobody need not speak, but who runs with no shoes runs.
  - {category: *preposition, when: widening,
     meaning: '\O V Q K.Q(\x.O(\y.V(it(x), \e.$word(e, y) & K(e))))'}
  - {category: *preposition, when: stationed,
     meaning: '\O V Q K.Q(\x.V(it(x), \e.O($word(e)) & K(e)) & Implied(formerly(O($word(x)))))'}
  # Who walks in a coat is in it.
  - {category: *preposition, when: attired,
     meaning: '\O V Q K.Q(\x.V(it(x), \e.O(\y.$word(e, y) & $word(x, y)) & K(e)))'}
  - {category: *preposition, lemma: in, head: put place pour,
     meaning: '\O V Q K.V(Q, \e.O(into_p(e)) & K(e))'}
  - {category: *preposition, lemma: at, head: $aiming,
     meaning: '\O V Q K.V(Q, \e.O(Target(e)) & K(e))'}
  - {category: *preposition, pos: IN TO, meaning: '\O V Q K.V(Q, \e.O($word(e)) & K(e))'}
  - {category: ((S\NP)\(S\NP))\NP, meaning: '\M V Q K.V(Q, \e.$word(e, M) & K(e))'}
  - {category: ((S\NP)\(S\NP))/PP, lemma: while, meaning: '\P V Q K.Q(\x.V(it(x), K) & $then(P(x)))'}
  - {category: ((S\NP)\(S\NP))/PP, lemma: from $spatial,
     meaning: '\P V Q K.V(Q, \e.$word(e, P) & K(e))'}
  - {category: (((S\NP)\(S\NP))\((S\NP)\(S\NP)))/NP, lemma: $spatial from to of, when: -framing,
     meaning: '\O A V Q K.A(V, Q, \e.O($word(e)) & K(e))'}
  - {category: PP/PP, when: -noncommittal -negation -decreasing,
     meaning: '\P x.P(x) & $word(P, x)'}
  - {category: PP/NP, lemma: without, meaning: '\O x.-O(\y.with_p(x, y))'}
  - {category: PP/NP, lemma: $contrasting $means, meaning: '\O x.$word(x, O)'}
  - {category: PP/NP, when: prospective, meaning: '\O x.Within(x, O($word(x)))'}
  - {category: PP/NP, meaning: '\O x.O($word(x))'}
  - {category: (S/S)/NP, lemma: for in as of, object: example instance addition result,
     meaning: \O S.S}
  - {category: (S/S)/NP, when: viewpoint, meaning: '\O S K.$word(O, S(K))'}
  - {category: (S/S)/NP, when: means, meaning: '\O S K.S(\e.$word(e, O) & K(e))'}
  - {category: (S/S)/NP, lemma: like unlike $reacting, meaning: '\O S K.S(K) & $word(O, S(K))'}
  - {category: (S/S)/NP, lemma: for with from, when: prospective narrated,
     meaning: '\O S K.S(\e.Within(e, O($word(e))) & K(e))'}
  - {category: (S/S)/NP, lemma: with, when: narrated,
     meaning: &fronted '\O S K.S(\e.O($word(e)) & K(e))'}
  - {category: (S/S)/NP, lemma: for, when: -general -modal -stated, meaning: *fronted}
  - {category: (S/S)/NP, lemma: $spatial after before until during since from throughout because_of
     due_to despite, when: -framing -general, meaning: *fronted}
  - {category: '(S/S)/(S[ng]\NP)', lemma: while after by, when: narrated introductory,
     meaning: '\W S K.S(\e.Linked($word, e, does(W)) & K(e) & Implied(doer(W, e)))'}
  - {category: '(S/S)/(S\NP)', lemma: though although, when: -negated -modal introductory,
     meaning: '\W S K.S(\e.$word(e, does(W)) & K(e) & Implied(doer(W, e)))'}
  - {category: '(S/S)/(S\NP)', lemma: though although, meaning: '\W S K.S(K) & $word(does(W), S(K))'}
  - {category: '(S/S)/NP (S/S)/S[dcl]', lemma: whatever,
     meaning: '\X S K.S(K) & $word(X, S(K))'}
  # All that a caption says is going on at once.
  - {category: '((S\NP)\(S\NP))/(S\NP)', lemma: while, when: simultaneous,
     meaning: '\W V Q K.Q(\x.V(it(x), K) & does(W, x))'}
  - {category: '((S\NP)\(S\NP))/S[dcl]', lemma: while as, when: simultaneous witnessed,
     meaning: '\A V Q K.Q(\x.V(it(x), K) & A(\e.Implied(Obj(e, x))))'}
  - {category: '((S\NP)\(S\NP))/S[dcl]', lemma: while as, when: simultaneous,
     meaning: '\A V Q K.Q(\x.V(it(x), K)) & A(anything)'}
  - {category: &while '((S\NP)\(S\NP))/(S[ng]\NP)', lemma: while by after,
     meaning: '\W V Q K.Q(\x.V(it(x), \e.Linked($word, e, does(W)) & K(e)) & does(W, x))'}
  - {category: *while, lemma: without instead_of,
     meaning: '\W V Q K.Q(\x.V(it(x), \e.Against(e) & Within(e, -does(W, x)) & K(e)))'}
  - {category: *while, lemma: in, head: succeed, meaning: '\W V Q K.Q(\x.V(it(x), K) & does(W, x))'}
  - {category: *while, lemma: from, head: prevent keep stop, meaning: '\W V Q K.V(Q,
       \e.$word(e, does(W)) & K(e) & all y.(Hindered(e, y) | Obj(e, y) -> -does(W, y)))'}
  - {category: *while, when: -conditional, meaning: &aside '\W V Q K.V(Q, \e.$word(e, does(W)) & K(e))'}
  - {category: *while, lemma: before, meaning: *aside}

  # ---- Clauses that depend on another
  - {category: &link '(S\S)/S[dcl] (S/S)/S[dcl]', lemma: if whenever as_long_as provided_that $habitual,
     meaning: '\A S K.A(anything) -> S(K)'}
  - {category: *link, lemma: only_if, meaning: '\A S K.S(K) -> A(anything)'}
  - {category: *link, lemma: unless, meaning: '\A S K.-A(anything) -> S(K)'}
  # "Did not leave because he was angry" may say that he left for another reason.
  - {category: '(S\S)/S[dcl]', lemma: because, when: negated, meaning: '\A S K.$word(A, S(K))'}
  - {category: *link, lemma: when while as after, when: -reported -hypothetical -negated -general,
     meaning: '\A S K.S(\e.timed(A, e) & K(e)) & A(anything)'}
  # In "Tom says that Ann left because she was ill", the reason may be Tom's.
  - {category: *link, lemma: $asserting, when: -reported -hypothetical,
     meaning: '\A S K.A(anything) & S(K) & $word(A, S(K))'}
  - {category: *link, lemma: $asserting before even_if whether_or_not in_case, when: -hypothetical,
     meaning: '\A S K.S(K) & $word(A, S(K))'}
  - {category: '((S\NP)\(S\NP))/S[dcl]', lemma: if whenever $habitual,
     when: independent -negated -reported, meaning: '\A V Q K.A(anything) -> V(Q, K)'}
  - {category: &time '((S\NP)\(S\NP))/S[dcl]', lemma: when while as after,
     when: -reported -hypothetical -negated,
     meaning: '\A V Q K.Q(\x.V(it(x), \e.timed(A, e) & K(e))) & A(anything)'}
  - {category: *time, lemma: $asserting,
     when: -reported -hypothetical -negated,
     meaning: '\A V Q K.Q(\x.V(it(x), \e.$word(e, A) & K(e))) & A(anything)'}
  - {category: *time, lemma: $asserting before until where, when: -hypothetical,
     meaning: '\A V Q K.V(Q, \e.$word(e, A) & K(e))'}
  - {category: '(S\S)/(S[dcl]\NP)', lemma: which, meaning: '\V S K.S(K) & $word(does(V), S(K))'}
  # "He left, the mayor said" means what "the mayor said that he left" does.
  - {category: '(S\S)/S[dcl]', when: quoting, meaning: '\A S K.A(\e.Within(e, S(anything)) & K(e))'}
  - {category: (S\S)/NP, pos: VB, when: reporting,
     meaning: '\O S K.O(\x.event(x, K, \e.Within(e, S(anything))))'}
  - {category: '(S\S)/S[dcl]', lemma: ",", when: -sourcing, meaning: '\A S K.S(K) & A(anything)'}
  - {category: (S\S)/NP, lemma: ",", when: detail -hypothetical,
     meaning: '\O S K.S(K) & $word(O, S(K)) & Implied(O(anything))'}
  - {category: (S\S)/NP, lemma: ",", when: -hypothetical,
     meaning: '\O S K.S(K) & $word(O, S(K))'}

# Changes of category. The conditions are on the phrase's head.
unary:
  - {category: N, to: NP, lemma: nobody no_one nothing, meaning: no}
  - {category: N, to: NP, lemma: anyone anybody anything, when: downward, meaning: some}
  - {category: N, to: NP, when: universal, meaning: every}
  - {category: N, to: NP, lemma: not_everyone not_everybody not_everything,
     meaning: '\N F.-every(N, F)'}
  - {category: N, to: NP, lemma: almost_everyone almost_everybody those, meaning: most}
  - {category: N, to: NP, lemma: hardly_anyone hardly_anybody hardly_anything, meaning: few}
  - {category: N, to: NP, when: quantifying, meaning: '\N F.$word(N, F)'}
  - {category: N, to: NP, when: scarce, meaning: few}
  - {category: N, to: NP, when: scene -name, meaning: given}
  - {category: N, to: NP, lemma: someone somebody something, meaning: some}
  # "Dogs are animals" speaks of all dogs, and "dogs bark" of dogs by and large.
  - {category: N, to: NP, when: bare plural classifying, meaning: every}
  - {category: N, to: NP, when: bare generic familiar, meaning: most}
  - {category: N, to: NP, when: bare generic, meaning: '\N.given(Most(N))'}
  - {category: N, to: NP, meaning: some}
  - {category: NP, to: (S\NP)\(S\NP), when: temporal, meaning: '\O V Q K.V(Q, \e.At(e, O) & K(e))'}
  - {category: NP, to: S/S, when: temporal -general, meaning: '\O S K.S(\e.At(e, O) & K(e))'}
  - {category: NP, to: S/S, when: conceded, meaning: '\O S K.S(K) & Circumstance(O, S(K))'}
  - {category: NP, to: (S\NP)\(S\NP), strained: true, meaning: '\O V Q K.Unread(O, V(Q, K))'}
  - {category: NP, to: S/S, strained: true, meaning: '\O S K.Unread(O, S(K))'}
  - {category: 'S[dcl]', to: N\N, when: spliced, meaning: '\S N x.N(x) & S(anything)'}
  - {category: 'S[dcl]', to: N\N, meaning: '\S N x.N(x) & Content(x, S)'}
  - {category: N\N, to: NP\NP, meaning: '\M Q F.Q(\x.M(anything, x) & F(x))'}
  - {category: NUM, to: N/N, lemma: one, head: $shared, meaning: \m N x.N(x) & Count(x) = 1}
  - {category: NUM, to: N/N, lemma: one, meaning: \m N.N}
  - {category: NUM, to: N/N, lemma: zero 0 $fraction, meaning: '\m N x.Fraction(N, x, m)'}
  # The 2008 crisis is one crisis.
  - {category: NUM, to: N/N, when: label, meaning: &label '\m N x.N(x) & Numbered(x, m)'}
  - {category: NUM, to: N\N, meaning: *label}
  - {category: NUM, to: N/N, head: $partitive, meaning: '\m N x.N(x) & OutOf(x, m)'}
  - {category: NUM, to: N/N, meaning: \m N x.N(x) & Count(x) = m}
  - {category: NUM, to: NP, lemma: one, meaning: \m.some(\x.Mentioned(x) & $whole(x))}
  - {category: NUM, to: NP, when: year, meaning: it}
  - {category: NUM, to: NP, meaning: '\m.some(\x.Mentioned(x) & Numbered(x, m))'}
  - {category: NUM, to: N, meaning: '\m x.Mentioned(x) & Numbered(x, m) & $whole(x)'}
  - {category: PR, to: (S\NP)\(S\NP), when: -doubtful, meaning: '\P V Q K.V(Q, \e.P(e) & K(e))'}
  - {category: 'S[to]\NP', to: N\N, meaning: '\V N x.N(x) & Purpose(x, does(V))'}
  - {category: 'S[to]\NP', to: (S\NP)\(S\NP),
     meaning: '\W V Q K.Q(\x.V(it(x), \e.aims(e, W, x) & K(e)))'}
  - {category: 'S[adj]\NP', to: N\N, lemma: elect designate, meaning: '\V N x.$word(N, x)'}
  - {category: S\NP, to: N\N, when: misplaced, strained: true,
     meaning: &doing '\V N x.N(x) & does(V, x)'}
  - {category: S\NP, to: N\N, when: contested, meaning: '\V N x.N(x) & Circumstance(x, does(V))'}
  - {category: S\NP, to: N\N, when: remark, meaning: *remark}
  - {category: 'S\NP S[dcl]/NP', to: N\N, meaning: *doing}
  - {category: S\NP, to: (S\NP)\(S\NP), when: -recast -unattached,
     meaning: '\W V Q K.Q(\x.V(it(x), K) & does(W, x))'}
  - {category: 'S[ng]\NP', to: (S\NP)\(S\NP), when: parenthetical -recast, meaning: '\W V Q K.V(Q,
       \e.Circumstance(e, does(W)) & Implied(some(does(W), anything)) & K(e))'}
  - {category: S\NP, to: (S\NP)\(S\NP), when: -recast,
     meaning: '\W V Q K.V(Q, \e.Circumstance(e, does(W)) & K(e))'}
  - {category: 'S[adj]\NP', to: S/S, when: whereabouts -general,
     meaning: '\W S K.S(\e.does(W, e) & K(e))'}
  - {category: 'S[to]\NP', to: S/S, when: purposive,
     meaning: '\W S K.S(\e.exists x.($role(e, x) & aims(e, W, x))
       & Implied(all x.($role(e, x) -> aims(e, W, x))) & K(e))'}
  - {category: 'S[pss]\NP S[ng]\NP', to: S/S, when: introductory -supposing,
     meaning: '\W S K.S(\e.exists x.($role(e, x) & does(W, x)) & Implied(doer(W, e)) & K(e))'}
  - {category: S\NP, to: S/S, when: -hypothetical -supposing,
     meaning: '\W S K.S(K) & Circumstance(does(W), S(K))'}
  - {category: 'S[ng]\NP', to: NP, when: headline, meaning: '\V.some(does(V))'}
  - {category: S\NP, to: NP, meaning: '\V.the(Activity(does(V)))'}

# How a conjunction C joins A and B. The conditions are on the conjunction. Any other category is
# joined argument by argument.
coordination:
  - {category: N, when: exceptive, meaning: '\C A B x.A(x) & -B(x)'}
  # It may be said of each, or only of the two together.
  - {category: NP, when: joint total, meaning: '\C A B F.jointly(C, A, B, F) & two(F)'}
  - {category: NP, when: joint, meaning: jointly}
  # A man and a woman are two people.
  - {category: NP, when: alike, meaning: '\C A B F.A(\x.B(\y.x != y & F(x) & F(y))) & two(F)'}
  - {category: NP, when: total, meaning: '\C A B F.C(A(F), B(F)) & two(F)'}
  - {category: NP, when: summed,
     meaning: '\C A B F.C(A(F), B(F)) & Implied(some($noun, \z.Plural(z) & Count(z) > 2 & F(z)))'}
  - {category: S\NP, meaning: '\C A B Q K.Q(\x.C(A(it(x), K), B(it(x), K)))'}
  - {category: 'S NP NP[than] N PP PR', meaning: '\C A B X.C(A(X), B(X))'}

# From a whole derivation to its formula. A caption says that what it describes exists.
roots:
  # "He stole a car, police said" does not say that he did.
  - {category: 'S[dcl] NP', when: attributed, meaning: \S.Reported(S(anything))}
  - {category: 'S[dcl] NP', when: misread, strained: true, meaning: \S.Unread(S(anything))}
  # With this mark, what the sentence says of things is not taken to have held in the past too.
  - {category: 'S[dcl]', when: mixed, meaning: \S.S(anything) & Present(Today)}
  - {category: 'S[dcl] NP', meaning: \S.S(anything)}
