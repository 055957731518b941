# What English words mean, as lambda terms over events. To change it, copy this file and name the
# copy in DENOTA_TEMPLATES.
#
# A word takes the first template whose conditions all hold, so special cases come first. Each
# condition lists alternatives, with spaces between them and underscores inside a phrase:
#   category         In a pattern, S with no feature stands for any S.
#   lemma            The word or its lemma.
#   pos              The start of its Penn Treebank tag.
#   after, before    The lemma of the previous or the next word.
#   somewhere_after, somewhere_before   The lemma of any earlier, or any later, word.
#   when             Facts, which must all hold:
#     absorbed       It is part of the next noun ("hot dog") or of the last verb ("give up").
#     address        A comma between the names of two places.
#     agent          "By" follows a passive.
#     alone          A singular subject, whose predicate the problem also gives to a group.
#     attributed     Its sentence has an aside such as "police said", with a verb in "reporting".
#     collective     It joins a subject whose predicate may hold only of the whole: see the lists.
#     counted        A numeral stands before the noun.
#     creature       The next word names an animal or a person.
#     denied         It follows "never", or a "not" that does not follow "be".
#     disjunctive    The next conjunction is "or".
#     divided        The problem has "some of" this noun or a kind of it. Said of its determiner too.
#     exceptive      "But" follows "no dogs", "everyone" or the like.
#     existential    "Be" follows "there".
#     figurative     Its phrase may be an idiom or literal, as "kick the bucket" may.
#     fraction       A numeral such as 0.5 or 1/2.
#     lifeless       The noun names no person, animal or group.
#     liked          It is the noun of the object of a verb in the list "liking".
#     listed         A comma taken for an apposition's, though it stands in a list.
#     misjoined      A conjunction between the wrong phrases: "Rome in [1990 and Paris] in 1995".
#     name           It is a proper name.
#     numeral        It is spelled as a number, whatever its category.
#     plural         Said of a noun, and of its determiner.
#     partitive      It stands between the "of" in "most of" and the noun.
#     portion        It is in the predicate of "a group of children" or the like.
#     predicated     The next word starts an adjective phrase, as after "was made".
#     purpose        With the next word it names an artefact, as in "sleeping bag".
#     range          It follows "between" and a numeral.
#     ranked         The next word is a superlative.
#     restricted     The determiner's noun has modifiers after it.
#     role           It stands before "dancer" or "friend", and is no colour or nationality.
#     year           A number of four digits or more.
#   and, said of a subject's first word and its noun:
#     scene          The clause describes a scene: "is running", "is in the park".
#     generic        The clause is in the simple present or has a modal: "bark", "can fly".
#                    Said of the word that introduces the clause too.
#     characterizing The predicate is "is" or "are", and an adjective or a noun.
#     classifying    The same, with a noun.
#     typical        It is generic, with a modal, a lasting state or an imaginary subject.
#   and, said of every word in a problem:
#     causative      It has a verb from that list with an object.
#     compared       It has "is a small elephant", or both "small elephant" and "small animal".
#     existence      It has "unicorns exist", or "there is a unicorn" and no more. Or only its
#                    premises have a verb from the list "unrealized".
#     qualified      It has both "is" and "was", or two predicates such as "is kind to Mary".
#     recounted      It has both "two pairs of shoes" and "two shoes".
#     shifted        It has a verb with and without an object, in what may be two senses.
#
# In a meaning, $word is the word's predicate (dog_n), $name its constant (john) and $number its
# value. $tense marks an event as past or present, in problems that mix tenses. The $word of a
# superlative or a comparative has its limits in it (tall_in_europe_a).
#
# Start a predicate of your own with a capital: a name that is close to a definition's is refused.
#
# Types. x and y are individuals, which may be pluralities, and e is an event.
#   N      \x.               NP    \F.  where F says something of an individual
#   PP     \x.               S     \K.  where K says something more of the event
#   S\NP   \Q K.  where Q is the subject's NP
#
# The prover knows these operators:
#   Within(e, P)    P holds in what e hopes, says or allows. It need not hold in fact.
#   The(x)          Equal definite descriptions name one thing. The description precedes the mark.
#   Given(x)        As The(x) does, this lets "x does not run" contradict that one such runs.
#   Plural(x)       Counts only where a premise asserts it: "no dogs" denies a single dog too.
#   Presuppose(P)   P is taken for granted, even under negation.
#   Assume(P)       P is true by the meaning of the word.
#   Count(x), Degree(A, x)   Whole numbers.
#   Expletive       A formula that still holds this is refused.
# Any other predicate with a formula or a lambda among its arguments is opaque: it follows only
# from itself with the same argument. That is the meaning of all that we do not understand.
format: 1

lists:
  # Adjectives that are relative to their noun: a small elephant is not a small animal.
  relative: &relative >-
    small little tiny big large huge giant tall short long wide narrow heavy light fast slow quick
    strong weak high low old young cheap expensive good bad great poor clever competent
  # These say how well someone fills a role, and nothing of the person outside it.
  evaluative: &evaluative >-
    skillful skilful skilled talented experienced competent incompetent expert mediocre lousy
    typical average
  # Before a role, an adjective may say how it is filled: a beautiful dancer dances beautifully.
  # These say something of the person.
  personal: &personal >-
    young little small tall short elderly middle-aged teenage adult male female bald blond blonde
    fat thin slim skinny naked nude topless barefoot blind deaf dead pregnant sick ill tired sleepy
    hungry thirsty drunk wet happy sad angry rich wealthy married unmarried lone
  # A group can do these though no member does. So too with a counted object ("weigh 200 pounds"),
  # and with an object and "together".
  collective: >-
    gather assemble congregate disperse scatter surround encircle outnumber form constitute comprise
    share split numerous scarce widespread extinct alike each_other one_another same different
    respectively
  # The same holds of these where they have no object.
  reciprocal: >-
    meet marry kiss hug embrace collide fight quarrel argue agree disagree differ match overlap
    separate divorce cooperate collaborate similar equal identical parallel related friend enemy
    brother sister sibling cousin twin neighbor neighbour colleague partner rival lover
  # What these take as their object need not exist or happen.
  unrealized: &unrealized >-
    plan threaten propose report allege predict forecast suggest recommend demand request consider
    discuss mention announce postpone cancel suspect risk claim anticipate expect await
  reporting: >-
    say tell claim allege report write state add explain announce testify insist argue maintain
    assert suggest warn predict estimate complain recall think believe suppose suspect assume guess
    reckon hope fear expect seem appear
  liking: like love adore prefer dislike hate detest despise
  # A fake gun is no gun.
  privative: &privative >-
    fake counterfeit false imaginary fictional fictitious mythical phony bogus former ex pretend
    mock sham faux forged imitation nonexistent non-existent non pseudo would-be onetime erstwhile
  # An alleged thief may or may not be one.
  noncommittal: &noncommittal >-
    alleged supposed suspected accused presumed purported putative so-called self-proclaimed
    self-styled reputed apparent ostensible seeming possible potential probable likely unlikely
    prospective future aspiring wannabe expected predicted planned proposed intended virtual
    artificial simulated model stuffed cartoon dummy previous past retired questionable
    doubtful dubious hypothetical impossible near almost attempted failed cancelled canceled
    assumed rumored rumoured disputed deputy vice assistant anti quasi semi
  # Adverbs that do not let us conclude that the thing happened.
  hedges: &hedges >-
    allegedly supposedly reportedly purportedly presumably apparently seemingly ostensibly probably
    possibly perhaps maybe likely unlikely hopefully arguably conceivably potentially theoretically
    hypothetically virtually practically formerly previously ideally partly partially half falsely
    wrongly unsuccessfully nominally mostly largely officially evidently technically originally
    initially kinda sorta more_or_less halfway partway quasi semi roughly approximately essentially
    basically relatively comparatively vaguely superficially outwardly figuratively metaphorically
    notionally reputedly professedly debatably questionably doubtfully insufficiently incompletely
  # Without an object, these say what happens to the subject. Who breaks a vase does not break.
  inchoative: &inchoative >-
    break shatter crack snap burst explode split tear rip melt thaw freeze boil burn dissolve
    evaporate sink drown suffocate starve grow shrink expand increase decrease open close shut
    collapse capsize hang spill
  # So do these, but they also follow from other verbs, as "move" does from "run".
  causative: &causative >-
    move roll bounce drop stop hurt wake change return smell turn dry shake spin fly stand run swing
    slide bend fold fill empty tip topple twist stretch hide lose
  # Without an object, these mean that there is one: who eats, eats something. WordNet, which
  # decides for other verbs, has that as a sense apart.
  absolute: >-
    eat drink chew bite swallow smoke cook bake chop cut slice stir clean sweep iron sew knit weave
    draw paint sketch carve write type sign translate play sing hum whistle dance perform practice
    rehearse study learn remember forget watch observe investigate ask call order visit interrupt
    follow lead join drive ride row paddle sail surf ski skate swim race climb jump leap walk cross
    hunt fish dig drill lift kick hit punch strike throw catch shoot attack wrestle resist escape
    protest vote win score miss fail finish sell steal serve share
  # These count occasions, so they have scope over a negation that follows.
  frequency: &frequency >-
    sometimes often occasionally frequently usually regularly repeatedly once
  negations: &negations not never no nobody no_one nothing none neither fail refuse forget lack
  # What happens in a dream has not happened.
  unreal: &unreal >-
    dream nightmare fantasy imagination fiction theory principle opinion mind
    novel story tale fable myth legend film movie
  portions: &portions >-
    group crowd couple pair bunch herd flock pack team set piece slice bit chunk strip sheet kind
    type sort lot pile stack dozen hundred thousand million
  reflexives: &reflexives myself yourself himself herself itself ourselves themselves
  colours: &colours >-
    black white red blue green yellow brown pink orange purple grey gray tan dark light
  # After these, "any" means "some". Elsewhere it means "every".
  licensers: &licensers >-
    not no never nobody no_one nothing none neither nor without few very_few hardly barely scarcely
    rarely seldom if whether unless every all each everyone everybody only before deny doubt refuse
    fail lack at_most less_than fewer_than no_more_than no_longer

definitions:
  it: \x F.F(x)
  anything: \x.True
  # x does what the verb phrase V says.
  does: \V x.V(it(x), anything)
  # The word's own event, with its subject and with whatever R and K add.
  event: \x K R.exists e.($word(e) & Subj(e, x) & R(e) & $tense(e) & K(e))
  undergoes: \x K R.exists e.($word(e) & Obj(e, x) & R(e) & $tense(e) & K(e))
  changes: \x K.event(x, K, Inchoative)
  state: \V Q K.V(Q, \e.$tense(e) & K(e))
  some: \N F.exists x.(N(x) & F(x))
  no: \N F.-some(N, F)
  every: \N F.all x.(N(x) -> F(x))
  each: \N F.every(N, F) & Presuppose(some(N, anything))
  the: \N F.exists x.(N(x) & The(x) & F(x))
  given: \N F.exists x.(N(x) & Given(x) & F(x))
  # A plurality that is a majority of the Ns. It is no majority of any other noun.
  most: >-
    \N F.given(\x.N(x) & Most(N, x), F) & Assume(some(N, anything) -> some(N, Most(N)))
  # What is said of a kind holds of its members if there are any, and else of the kind alone.
  if_any: \D N F.D(N, F) | no(N, anything) & Kind(N, F)
  few: \N F.no(\x.N(x) & Many(x), F)
  counted: \R N.some(\x.N(x) & R(Count(x)))
  negated: \V Q K.Q(\x.-V(it(x), K))
  except: \Q N x.N(x) & -Q(\y.x = y)
  owned: \N y x.N(x) & Poss(x, y) & of_p(x, y)

words:
  # ---- Words that add nothing
  - {category: N/N, when: absorbed, meaning: \N.N}
  - {category: PR, when: absorbed, meaning: anything}
  - {category: PR, meaning: $word}
  - {category: ",", meaning: \X.X}
  - {category: 'NP[than]/NP NP\NP', lemma: than as be is was are do does did has, meaning: \Q.Q}
  - {category: 'S[em]/S[dcl]', meaning: \S.S}
  - {category: '(S[to]\NP)/(S[b]\NP)', meaning: \V.V}

  # ---- Conjunctions. "A hat and coat" is a hat and a coat, so "and" distributes over nouns.
  - {category: conj, lemma: and, when: range, meaning: '\p q.Between(p, q)'}
  - {category: conj, when: misjoined, meaning: '\p q.Joined(Expletive)'}
  - {category: conj, lemma: or, meaning: \p q.p | q}
  - {category: conj, lemma: ",", when: disjunctive, meaning: \p q.p | q}
  - {category: conj, lemma: nor, meaning: \p q.-p & -q}
  - category: conj
    lemma: and but yet as_well_as plus , ;
    distributes: true
    meaning: \p q.p & q

  # ---- Nouns, names and pronouns
  - {category: N, lemma: someone somebody, when: alone, meaning: '\x.person_n(x) & Single(x)'}
  - category: N
    lemma: >-
      someone somebody anyone anybody everyone everybody nobody no_one not_everyone not_everybody
      almost_everyone almost_everybody almost_nobody hardly_anyone hardly_anybody
    meaning: person_n
  - category: N
    lemma: something anything everything nothing not_everything almost_nothing hardly_anything
    meaning: anything
  - {category: N, lemma: those, meaning: Mentioned}
  - {category: N, lemma: case, before: that, meaning: anything}
  - {category: N, lemma: piece bit, before: of, meaning: anything}
  - {category: N, when: name, meaning: \x.x = $name}
  - {category: N, when: plural, meaning: \x.$word(x) & Plural(x)}
  - {category: N, when: alone, meaning: \x.$word(x) & Single(x)}
  - {category: N, meaning: \x.$word(x)}
  - {category: NP, pos: EX, meaning: it(Expletive)}
  - {category: NP, lemma: none neither, meaning: no(Mentioned)}
  - {category: NP, lemma: all both each, meaning: every(Mentioned)}
  - {category: NP, lemma: some, meaning: some(Mentioned)}
  - {category: NP, lemma: another others, meaning: some(Other)}
  - category: NP
    lemma: >-
      i you he she it we they this that these those mine yours his hers ours theirs myself yourself
      himself herself itself ourselves themselves each_other one_another
    meaning: it($name)
  - {category: NUM, meaning: $number}

  # ---- Determiners
  - {category: NP/N, lemma: the, before: case, somewhere_after: it, meaning: \N F.N(Expletive)}
  - {category: NP/N, lemma: the these those, when: partitive, meaning: some}
  # Beside "some of the dogs", "the dogs" are all of them.
  - {category: NP/N, lemma: the these those, when: plural divided, meaning: each}
  - {category: NP/N, lemma: the, when: plural, meaning: given}
  - {category: NP/N, lemma: these those, meaning: '\N.given(\x.N(x) & $word(x))'}
  - {category: NP/N, lemma: the, after: be, when: qualified, meaning: some}
  - {category: NP/N, lemma: the, meaning: the}
  - {category: NP/N, lemma: this that, meaning: '\N.the(\x.N(x) & $word(x))'}
  - {category: NP/N, pos: PRP$, when: partitive, meaning: '\N.some(owned(N, $name))'}
  - {category: NP/N, pos: PRP$, when: plural divided, meaning: '\N.each(owned(N, $name))'}
  - {category: NP/N, pos: PRP$, when: plural, meaning: '\N.given(owned(N, $name))'}
  - {category: NP/N, pos: PRP$, after: be, when: qualified, meaning: '\N.some(owned(N, $name))'}
  - {category: NP/N, pos: PRP$, meaning: '\N.the(owned(N, $name))'}
  - {category: (NP/N)\NP, when: partitive, meaning: '\Q N F.Q(\y.some(owned(N, y), F))'}
  - {category: (NP/N)\NP, when: plural divided, meaning: '\Q N F.Q(\y.each(owned(N, y), F))'}
  - {category: (NP/N)\NP, meaning: '\Q N F.Q(\y.given(owned(N, y), F))'}
  - {category: NP/N, lemma: a an, when: scene, meaning: given}
  # "A whale is a mammal" may speak of the kind.
  - {category: NP/N, lemma: a an, when: classifying existence, meaning: if_any(some)}
  - {category: NP/N, lemma: a an, when: typical existence, meaning: if_any(some)}
  # Who did not eat some apples may have eaten others.
  - {category: NP/N, lemma: some, when: denied, meaning: '\N.some(\x.N(x) & Certain(x))'}
  - {category: NP/N, lemma: a an some one_or_more, meaning: some}
  - {category: NP/N, lemma: another, meaning: '\N.some(\x.N(x) & Other(x))'}
  - {category: NP/N, lemma: no none neither not_a_single, meaning: no}
  - {category: NP/N, lemma: any either, after: than as, meaning: every}
  - {category: NP/N, lemma: any either, somewhere_after: *licensers, meaning: some}
  - {category: NP/N, lemma: any either, meaning: every}
  # In "they are all doctors", "all" goes with the subject.
  - {category: NP/N, lemma: all both, after: be, meaning: some}
  - category: NP/N
    lemma: both
    meaning: '\N F.every(N, F) & counted(\n.n = 2, N, F)'
  # "Every dog" takes it that there are dogs. "Everyone who cheats" does not take it that any does.
  - {category: NP/N, lemma: every all each, when: restricted, meaning: every}
  - {category: NP/N, lemma: every all each, meaning: each}
  - {category: NP/N, lemma: not_every not_all, meaning: '\N F.-every(N, F)'}
  - {category: NP/N, lemma: most more_than_half, meaning: most}
  - category: NP/N
    lemma: almost_all almost_every nearly_all nearly_every
    meaning: '\N F.most(N, \x.NearlyAll(N, x) & F(x))'
  - category: NP/N
    lemma: many much a_lot_of lots_of plenty_of
    meaning: \N.some(\x.N(x) & Many(x) & Many(N, x) & Count(x) > 2)
  - {category: NP/N, lemma: several a_few a_number_of at_least_a_few, meaning: 'counted(\n.n > 2)'}
  - {category: NP/N, lemma: few little not_many not_much not_a_lot_of, meaning: few}
  - category: NP/N
    lemma: very_few almost_no hardly_any
    meaning: '\N F.few(N, F) & no(\x.N(x) & Appreciable(x), F)'
  - {category: NP/N, lemma: more enough half at_least_half,
     meaning: '\N.some(\x.N(x) & $word(N, x))'}
  - {category: NP/N, meaning: '\N F.$word(N, F)'}
  - {category: (NP/N)/NUM, lemma: at_least no_less_than no_fewer_than not_less_than not_fewer_than,
     meaning: '\m.counted(\n.n >= m)'}
  - {category: (NP/N)/NUM, lemma: more_than over, meaning: '\m.counted(\n.n > m)'}
  - {category: (NP/N)/NUM, lemma: at_most no_more_than not_more_than up_to,
     meaning: '\m N F.-counted(\n.n > m, N, F)'}
  - {category: (NP/N)/NUM, lemma: less_than fewer_than under,
     meaning: '\m N F.-counted(\n.n >= m, N, F)'}
  - category: (NP/N)/NUM
    lemma: exactly precisely just only
    meaning: \m N F.counted(\n.n = m, N, F) & -counted(\n.n > m, N, F)
  - {category: (NP/N)/NUM, meaning: '\m N.some(\x.N(x) & $word(x, m))'}
  # "They" names one plurality. All of them are that plurality, and some of them are not.
  - {category: N/NP, lemma: of, after: all both each none neither any,
     meaning: &among '\Q x.Q(\y.x = y)'}
  - {category: N/NP, lemma: of, before: they we you, meaning: '\Q x.Q(\y.Among(x, y))'}
  - {category: N/NP, lemma: of, when: plural, meaning: *among}
  # Half of an apple is no apple.
  - {category: N/NP, lemma: of, meaning: '\Q x.Q(\y.Part(x, y))'}
  - {category: NP/NP, lemma: either neither even, meaning: \Q.Q}
  - {category: NP/NP, lemma: all both, after: be, meaning: \Q.Q}
  - {category: NP/NP, lemma: all both, meaning: '\Q F.Q(F) & every(\x.Q(\y.x = y), F)'}
  - {category: NP/NP, lemma: not, meaning: \Q F.-Q(F)}
  - {category: NP/NP, lemma: not_all, meaning: '\Q F.-every(\x.Q(\y.x = y), F)'}
  - {category: NP/NP, lemma: only, before: a_few few some half, meaning: '\Q F.Q(F) & $word(Q, F)'}
  - {category: NP/NP, lemma: only, meaning: '\Q F.Q(F) & every(F, \x.Q(\y.x = y))'}
  - {category: (NP\NP)/NP, when: listed, meaning: '\P Q F.Joined(Expletive)'}
  - {category: (NP\NP)/NP, when: address, meaning: '\P Q F.Q(\x.P(\y.in_p(x, y)) & F(x))'}
  - {category: (NP\NP)/NP, lemma: of, when: recounted,
     meaning: '\P Q F.Q(\x.P(\y.of_p(x, y)) & F(x))'}
  - {category: (NP\NP)/NP, meaning: '\P Q F.Q(\x.P(\y.x = y) & F(x))'}

  # ---- Before a noun
  # Never adjectives, though the tagger may say so: "suppose John left", "one of five apples".
  - {category: N/N, lemma: of to suppose supposing assume assuming imagine, pos: JJ NN VBG,
     meaning: \N x.N(Expletive)}
  - {category: N/N, when: partitive numeral, meaning: \N x.N(Expletive)}
  - {category: N/N, lemma: mrs, meaning: \N x.N(x) & Mrs(x)}  # not the plural of "Mr"
  - {category: N/N, lemma: *privative, meaning: '\N x.-N(x) & $word(N, x)'}
  - {category: N/N, lemma: toy replica, meaning: '\N x.$word(x) & $word(N, x)'}
  - {category: N/N, lemma: *noncommittal, meaning: '\N x.$word(N, x)'}
  # A stone lion is not an animal.
  - category: N/N
    lemma: >-
      stone plastic rubber wooden paper bronze marble porcelain ceramic clay chocolate inflatable wax
      gingerbread straw tin
    when: creature
    meaning: \N x.$word(N, x)
  - {category: N/N, lemma: paper plastic snow, before: plane airplane boat gun man,
     meaning: '\N x.$word(N, x)'}
  - {category: N/N, lemma: no not few fewer less least half any every all,
     meaning: '\N x.$word(N, x)'}
  - {category: N/N, pos: JJS, meaning: '\N x.N(x) & Superlative($word, N, x)'}
  - {category: N/N, pos: JJR, meaning: '\N x.N(x) & Comparative($word, N, x)'}
  # The second tallest boy is not the tallest.
  - {category: N/N, lemma: second third fourth fifth next, when: ranked,
     meaning: '\N x.$word(N, x)'}
  - category: N/N
    lemma: first second third last next only sole main favorite favourite
    meaning: \N x.N(x) & $word(N, x)
  - {category: N/N, lemma: colored coloured, after: *colours, meaning: \N.N}
  - {category: N/N, lemma: other, meaning: \N x.N(x) & Other(x)}
  - {category: N/N, lemma: *evaluative, meaning: '\N x.N(x) & $word(N, x)'}
  # A large group of children need have no large child in it.
  - {category: N/N, lemma: *relative, before: *portions,
     meaning: '\N x.N(x) & exists s.($word(s) & Extent(s, x))'}
  - {category: N/N, lemma: *relative, before: person, meaning: \N x.N(x) & $word(x)}
  - {category: N/N, lemma: *relative, when: compared, meaning: '\N x.N(x) & $word(N, x)'}
  - {category: N/N, lemma: *personal, pos: JJ, meaning: \N x.N(x) & $word(x)}
  - {category: N/N, pos: JJ, when: role, meaning: '\N x.N(x) & $word(N, x)'}
  - {category: N/N, pos: VBN, meaning: '\N x.N(x) & undergoes(x, anything, anything)'}
  - {category: N/N, pos: VBG, when: purpose, meaning: '\N x.N(x) & Purpose(x, $word)'}
  - {category: N/N, pos: VBG, lemma: *inchoative, meaning: '\N x.N(x) & changes(x, anything)'}
  - {category: N/N, pos: VBG, meaning: '\N x.N(x) & event(x, anything, anything)'}
  - {category: N/N, when: name, meaning: '\N x.N(x) & Compound(x, $name)'}
  # A dog owner is no dog, but has to do with one.
  - {category: N/N, pos: NN, meaning: '\N x.N(x) & some($word, \y.Compound(x, y))'}
  - {category: N/N, meaning: \N x.N(x) & $word(x)}
  - {category: (N/N)/(N/N), lemma: most least more less, meaning: '\A N x.N(x) & $word(A(N), x)'}
  - {category: (N/N)/(N/N), lemma: not, meaning: '\A N x.N(x) & -A(N, x)'}
  - {category: (N/N)/(N/N), lemma: *hedges, meaning: '\A N x.$word(A(N), x)'}
  - category: (N/N)/(N/N)
    lemma: almost nearly hardly barely scarcely rarely seldom never once too
    meaning: \A N x.N(x) & $word(A(anything), x)
  - {category: (N/N)/(N/N), meaning: '\A N x.A(N, x) & $word(A(anything), x)'}

  # ---- After a noun
  - {category: (N\N)/NP, lemma: of, when: recounted, meaning: '\Q N x.N(x) & Q(\y.of_p(x, y))'}
  # Who ate a slice of the cake did not eat the cake.
  - category: (N\N)/NP
    lemma: of
    after: piece slice bit chunk strip
    before: the this that i you he she it we they
    meaning: \Q N x.N(x) & Q(\y.Part(x, y))
  # A group of people is people, and a slice of bread is bread.
  - category: (N\N)/NP
    lemma: of
    after: *portions
    meaning: \Q N x.N(x) & Q(\y.x = y)
  - {category: (N\N)/NP, lemma: except except_for other_than apart_from, meaning: except}
  - category: (N\N)/NP
    lemma: but
    after: everyone everybody everything anyone anybody anything nobody no_one nothing
    meaning: except
  - {category: (N\N)/NP, when: exceptive, meaning: except}
  - {category: (N\N)/NP, lemma: but, meaning: \Q N x.N(Expletive)}
  - {category: (N\N)/NP, lemma: without, meaning: '\Q N x.N(x) & -Q(\y.with_p(x, y))'}
  - category: (N\N)/NP
    lemma: &opaque_prepositions >-
      than rather_than instead_of except except_for other_than apart_from such_as like unlike
    meaning: \Q N x.N(x) & $word(x, Q)
  # The absence of dogs takes no dog, and nor does a picture of one.
  - category: (N\N)/NP
    lemma: of for
    after: >-
      absence lack shortage loss risk danger threat fear chance possibility hope need search demand
      prevention denial ban event verge brink prospect proposal promise rumor rumour allegation
    meaning: \Q N x.N(x) & $word(x, Q)
  - category: (N\N)/NP
    lemma: of
    after: picture painting drawing sketch image statue sculpture model story description idea dream
    when: existence
    meaning: &depicted \Q N x.N(x) & Within(x, Q(\y.$word(x, y)))
  - {category: (N\N)/NP, lemma: about, when: existence, meaning: *depicted}
  - category: (N\N)/NP
    lemma: by
    after: book novel poem play paper article report song album painting picture film movie speech
    meaning: \Q N x.N(x) & Q(\y.Author(x, y))
  # Who is a king in a dream is no king.
  - {category: (N\N)/NP, lemma: in, somewhere_after: be, somewhere_before: *unreal,
     meaning: '\Q N x.$word(N, x, Q)'}
  - {category: (N\N)/NP, meaning: '\Q N x.N(x) & Q(\y.$word(x, y))'}
  # "The claim that John left" need not be one that he left behind.
  - category: (N\N)/(S[dcl]/NP)
    lemma: that
    after: >-
      claim rumor rumour belief idea allegation suggestion theory hypothesis assumption hope fear
      suspicion possibility lie myth report story statement
    meaning: \V N x.N(x) & $word(x, does(V))
  - {category: '(N\N)/(S[dcl]\NP) (N\N)/(S[dcl]/NP)', meaning: '\V N x.N(x) & does(V, x)'}
  - category: ((N\N)/(S[dcl]\NP))/N
    meaning: \M V N x.N(x) & some(owned(M, x), does(V))
  - {category: '(N\N)/S[dcl]', after: case, meaning: \S N x.S(anything)}
  - {category: '(N\N)/S[dcl]', after: fact, meaning: '\S N x.N(x) & S(anything) & $word(x, S)'}
  - {category: '(N\N)/S[dcl]', meaning: '\S N x.N(x) & $word(x, S)'}

  # ---- Be, auxiliaries and modals
  - {category: (S\NP)/NP, when: existential, meaning: '\O Q K.O(K)'}
  - category: (S\NP)/NP
    lemma: be
    before: all
    meaning: \O Q K.Q(anything) & every(\x.Q(\y.x = y), \x.O(\y.x = y) & $tense(x) & K(x))
  # John and Mary are a couple, but neither of them is one.
  - category: (S\NP)/NP
    lemma: are were
    before: a an
    somewhere_after: and
    meaning: \O Q K.Q(\x.Among(x, O) & $tense(x) & K(x))
  - {category: (S\NP)/NP, lemma: be, when: portion,
     meaning: '\O Q K.Q(\x.Among(x, O) & $tense(x) & K(x))'}
  # The father of Bill who is the brother of Tom has two roles, each with its own "of" and its time.
  - category: (S\NP)/NP
    lemma: be
    when: qualified
    meaning: \O Q K.Q(\x.O(\y.x = y) & O(\s.Bearer(s, x) & $tense(s) & K(s)))
  - category: (S\NP)/PP
    lemma: be
    when: qualified
    meaning: \P Q K.Q(\x.exists s.(Bearer(s, x) & P(s) & $tense(s) & K(s)))
  - category: (S\NP)/NP
    lemma: be
    meaning: \O Q K.Q(\x.O(\y.x = y) & $tense(x) & K(x))
  - {category: (S\NP)/PP, lemma: be, meaning: '\P Q K.Q(\x.P(x) & $tense(x) & K(x))'}
  - category: (S\NP)/(S[ng]\NP) (S\NP)/(S[pss]\NP) (S\NP)/(S[adj]\NP)
    lemma: be
    meaning: state
  - {category: '(S\NP)/(S[pss]\NP)', lemma: get, meaning: state}
  - {category: '(S\NP)/(S[pt]\NP)', lemma: have, meaning: state}
  - {category: '(S\NP)/(S[b]\NP)', lemma: do, meaning: state}
  # "Might not" is not the negation of "might". The first minus cancels the "not" that follows.
  - category: (S\NP)/(S[b]\NP)
    lemma: may might
    before: not
    meaning: \V Q K.Q(\x.-exists e.($word(e) & Within(e, -V(it(x), K))))
  # Nor is "must not" merely the negation of "must".
  - category: (S\NP)/(S[b]\NP)
    lemma: must should
    before: not
    meaning: >-
      \V Q K.Q(\x.-(exists e.($word(e) & Within(e, -V(it(x), K)))
      & -exists e.($word(e) & Within(e, V(it(x), K)))))
  - category: (S\NP)/(S[b]\NP)
    pos: MD
    meaning: \V Q K.Q(\x.exists e.($word(e) & Within(e, V(it(x), K))))
  - category: (S[ng]\NP)/(S[to]\NP)
    lemma: go
    meaning: \V Q K.Q(\x.exists e.(will_v(e) & Within(e, V(it(x), K))))

  # ---- Adjectives as predicates
  # That a doctor is needed, or a cure impossible, does not say that there is one.
  - category: S[adj]\NP S[pss]\NP
    lemma: >-
      need want seek require avoid prevent ban forbid imagine fear promise deny lacking missing
      absent possible impossible likely unlikely necessary imaginary fictional mythical
    when: existence
    meaning: &in_prospect \Q K.exists e.($word(e) & Within(e, Q(\x.Obj(e, x))) & K(e))
  - {category: 'S[adj]\NP S[pss]\NP', lemma: *unrealized, when: existence, meaning: *in_prospect}
  - {category: 'S[adj]\NP', lemma: else, meaning: '\Q K.Q(\x.Other(x) & K(x))'}
  - {category: 'S[adj]\NP', after: as more less, pos: JJ, meaning: '\Q K.Q(\x.$word(x) & K(x))'}
  # Who is good at chess need not be good.
  - {category: 'S[adj]\NP', lemma: *relative, before: at for of with as,
     meaning: '\Q K.Q(\x.InSomeRespect($word, x) & K(x))'}
  - {category: 'S[adj]\NP', pos: VBN, meaning: '\Q K.Q(\x.undergoes(x, K, anything))'}
  - {category: 'S[adj]\NP', pos: JJS JJR, meaning: '\Q K.Q(\x.Comparative($word, x) & K(x))'}
  # Where a group of children is large, no child need be.
  - {category: 'S[adj]\NP', lemma: *relative, when: portion,
     meaning: &as_a_whole '\Q K.Q(\x.exists s.($word(s) & Extent(s, x)) & K(x))'}
  - {category: 'S[adj]\NP', when: portion,
     lemma: new diverse mixed varied complete full dense thick thin compact sizable enormous vast,
     meaning: *as_a_whole}
  - {category: 'S[adj]\NP', when: qualified,
     meaning: '\Q K.Q(\x.exists s.($word(s) & Bearer(s, x) & K(s)))'}
  - {category: 'S[adj]\NP', meaning: '\Q K.Q(\x.$word(x) & K(x))'}
  - category: (S[adj]\NP)/NP[than]
    meaning: \P Q K.Q(\x.P(\y.Degree($word, x) > Degree($word, y)) & K(x))
  - category: ((S[adj]\NP)/NP[than])/(S[adj]\NP)
    lemma: more
    meaning: \A P Q K.Q(\x.P(\y.Degree(does(A), x) > Degree(does(A), y)) & K(x))
  - category: ((S[adj]\NP)/NP[than])/(S[adj]\NP)
    lemma: less
    meaning: \A P Q K.Q(\x.P(\y.Degree(does(A), x) < Degree(does(A), y)) & K(x))
  - category: ((S[adj]\NP)/NP[than])/(S[adj]\NP)
    lemma: as
    meaning: \A P Q K.Q(\x.P(\y.Degree(does(A), x) >= Degree(does(A), y)) & K(x))
  - {category: '(S[adj]\NP)\NP', meaning: '\M Q K.Q(\x.M(\y.Measure($word, x, y)) & K(x))'}
  - {category: '(S[adj]\NP)/S[em]', lemma: true, meaning: \S Q K.S(anything)}
  - {category: '(S[adj]\NP)/S[em]', lemma: false untrue, meaning: \S Q K.-S(anything)}
  - category: (S[adj]\NP)/S[em]
    lemma: clear obvious evident known aware glad sad sorry surprising happy surprised pleased angry
    meaning: \S Q K.S(anything) & Q(\x.$word(x, S) & K(x))
  - {category: '(S[adj]\NP)/S[em]', meaning: '\S Q K.Q(\x.$word(x, S) & K(x))'}
  - category: (S[adj]\NP)/(S[to]\NP)
    lemma: able
    meaning: \V Q K.Q(\x.exists e.(can_v(e) & Within(e, V(it(x), K))))
  - category: (S[adj]\NP)/(S[to]\NP)
    lemma: unable
    meaning: \V Q K.Q(\x.-exists e.(can_v(e) & Within(e, V(it(x), K))))
  - {category: '(S[adj]\NP)/(S[to]\NP)', meaning: '\V Q K.Q(\x.$word(x, does(V)) & K(x))'}

  # ---- Passives
  - {category: 'S[pss]\NP', lemma: make keep leave, when: predicated,
     meaning: '\Q K.Q(\x.exists e.($word(e) & Affected(e, x) & K(e)))'}
  - {category: 'S[pss]\NP', meaning: '\Q K.Q(\x.undergoes(x, K, anything))'}
  - {category: '(S[pss]\NP)/NP', lemma: provide, meaning: \O Q K.$word(Expletive)}
  - category: (S[pss]\NP)/NP
    lemma: &naming call name label consider think deem declare proclaim elect appoint crown
    meaning: \O Q K.Q(\x.exists e.($word(e) & Addressee(e, x) & Content(e, O) & K(e)))
  - category: (S[pss]\NP)/NP
    meaning: >-
      \O Q K.Q(\x.O(\y.exists e.($word(e) & to_p(e, x) & Obj(e, y) & K(e))))
  - category: (S[pss]\NP)/(S[adj]\NP)
    lemma: dye paint color colour
    meaning: \A Q K.Q(\x.does(A, x) & undergoes(x, K, anything))
  - category: (S[pss]\NP)/(S[adj]\NP)
    lemma: make keep leave
    meaning: \A Q K.Q(\x.does(A, x) & exists e.($word(e) & Affected(e, x) & K(e)))
  - category: (S[pss]\NP)/(S[to]\NP)
    lemma: force compel
    meaning: \V Q K.Q(\x.does(V, x) & undergoes(x, K, \e.Within(e, does(V, x))))
  - category: (S[pss]\NP)/(S[to]\NP)
    lemma: &urging allow permit ask tell order persuade invite encourage urge advise beg help
    meaning: \V Q K.Q(\x.undergoes(x, K, \e.Within(e, does(V, x))))
  - category: (S[pss]\NP)/(S\NP)
    pos: VB
    meaning: \V Q K.Q(\x.undergoes(x, K, \e.Content(e, does(V))))

  # ---- Verbs with a clause
  # In "John wins, assuming Mary helps", it is not John who assumes.
  - {category: '(S[ng]\NP)/S', lemma: assume suppose provide, after: be,
     meaning: '\S Q K.Q(\x.event(x, K, \e.Within(e, S(anything))))'}
  - {category: '(S[ng]\NP)/S', lemma: assume suppose provide, meaning: \S Q K.$word(Expletive)}
  - category: &clause (S\NP)/S[em] (S\NP)/S[dcl]
    lemma: know realize realise discover notice remember learn understand recognize find_out
    meaning: >-
      \S Q K.Q(\x.S(anything) & event(x, K, \e.Within(e, S(anything)))) & Presuppose(S(anything))
  - category: *clause
    lemma: regret forget resent
    meaning: \S Q K.Q(\x.S(anything) & event(x, K, \e.Content(e, S))) & Presuppose(S(anything))
  - category: *clause
    lemma: prove show see reveal confirm demonstrate
    meaning: \S Q K.Q(\x.S(anything) & event(x, K, \e.Within(e, S(anything))))
  - category: *clause
    lemma: believe think say claim hope suspect assume suppose expect report dream imagine hear
    meaning: \S Q K.Q(\x.event(x, K, \e.Within(e, S(anything))))
  - category: *clause
    lemma: deny doubt
    meaning: \S Q K.Q(\x.event(x, K, \e.Against(e) & Within(e, -S(anything))))
  - {category: (S\NP)/S, pos: VB, meaning: '\S Q K.Q(\x.event(x, K, \e.Content(e, S)))'}
  - category: ((S\NP)/S)/NP
    pos: VB
    meaning: \O S Q K.Q(\x.O(\y.event(x, K, \e.Obj(e, y) & Content(e, S))))
  - {category: 'S[qem]/S[dcl]', meaning: '\S K.$word(S)'}

  # ---- Verbs with a verb phrase
  - {category: &infinitive '(S\NP)/(S[to]\NP)', lemma: manage happen, meaning: state}
  - {category: *infinitive, lemma: have, pos: VBZ VBP,
     meaning: '\V Q K.Q(\x.exists e.(must_v(e) & Within(e, V(it(x), K))))'}
  - {category: *infinitive, lemma: fail, meaning: \V.negated(state(V))}
  - category: *infinitive
    lemma: remember dare bother
    meaning: \V Q K.Q(\x.state(V, it(x), K) & event(x, K, \e.Content(e, does(V))))
  - category: *infinitive
    lemma: refuse decline forget neglect
    meaning: >-
      \V Q K.Q(\x.-state(V, it(x), K) & event(x, K, \e.Against(e) & Within(e, -does(V, x))))
  - category: (S\NP)/(S[ng]\NP)
    lemma: avoid
    meaning: >-
      \V Q K.Q(\x.-state(V, it(x), K) & event(x, K, \e.Against(e) & Within(e, -does(V, x))))
  - category: (S\NP)/(S[ng]\NP)
    lemma: regret
    meaning: \V Q K.Q(\x.V(it(x), Past) & event(x, K, \e.Content(e, does(V))))
  - category: (S\NP)/(S[to]\NP) (S\NP)/(S[ng]\NP)
    lemma: >-
      want hope try attempt plan intend decide promise agree need have seem appear use begin start
      expect wish claim pretend learn prepare tend
    meaning: \V Q K.Q(\x.event(x, K, \e.Within(e, does(V, x))))
  - category: (S\NP)/(S[ng]\NP)
    lemma: continue keep finish enjoy go practice sit stand
    meaning: &ongoing \V Q K.Q(\x.state(V, it(x), K) & event(x, anything, \e.Within(e, does(V, x))))
  - {category: *infinitive, lemma: continue, meaning: *ongoing}
  - category: (S\NP)/(S[adj]\NP)
    lemma: become get remain stay turn grow come go
    meaning: \A Q K.Q(\x.state(A, it(x), anything) & event(x, K, \e.Within(e, does(A, x))))
  # Who falls asleep does not fall.
  - category: (S\NP)/(S[adj]\NP)
    lemma: fall run drop
    before: asleep ill sick silent dry low short dead
    meaning: \A Q K.Q(\x.state(A, it(x), anything) & exists e.(Onset($word, e, x) & $tense(e) & K(e)))
  - {category: (S\NP)/(S\NP), pos: VB, meaning: '\V Q K.Q(\x.event(x, K, \e.Content(e, does(V))))'}
  - category: ((S\NP)/(S[to]\NP))/NP
    lemma: have keep leave get
    meaning: \O V Q K.Q(\x.O(\y.event(x, K, \e.Addressee(e, y) & Content(e, does(V)))))
  # What someone sees or makes another do has happened. What they want or ask has not.
  - category: ((S\NP)/(S\NP))/NP
    lemma: see hear watch force paint
    meaning: >-
      \O V Q K.Q(\x.O(\y.state(V, it(y), anything)
      & event(x, K, \e.Obj(e, y) & Within(e, does(V, y)))))
  # Who makes Mary happy does not make Mary.
  - category: ((S\NP)/(S\NP))/NP
    lemma: make cause get have keep leave
    meaning: >-
      \O V Q K.Q(\x.O(\y.state(V, it(y), anything)
      & event(x, K, \e.Affected(e, y) & Within(e, does(V, y)))))
  - category: ((S\NP)/(S[to]\NP))/NP
    lemma: *urging
    meaning: \O V Q K.Q(\x.O(\y.event(x, K, \e.Obj(e, y) & Within(e, does(V, y)))))
  - category: ((S\NP)/(S\NP))/NP
    pos: VB
    meaning: \O V Q K.Q(\x.O(\y.event(x, K, \e.Addressee(e, y) & Content(e, does(V)))))

  # ---- Other verbs
  # Who kicked the bucket may have died or kicked a container, so neither is claimed.
  - {category: S\NP, when: figurative,
     meaning: '\Q K.Q(\x.exists e.(Idiom($word, e, x) & $tense(e) & K(e)))'}
  - {category: (S\NP)/NP, when: figurative,
     meaning: '\O Q K.Q(\x.exists e.(Idiom($word, e, x) & Content(e, O) & $tense(e) & K(e)))'}
  - {category: S\NP, pos: VB, lemma: *inchoative, meaning: '\Q K.Q(\x.changes(x, K))'}
  - {category: S\NP, pos: VB, lemma: *causative, when: causative,
     meaning: '\Q K.Q(\x.changes(x, K))'}
  # Who left a book need not have left.
  - {category: S\NP, pos: VB, when: shifted, meaning: '\Q K.Q(\x.event(x, K, Intransitive))'}
  - {category: S\NP, pos: VB, meaning: '\Q K.Q(\x.event(x, K, anything))'}
  - category: (S\NP)/NP
    lemma: lack
    meaning: \O Q K.Q(\x.-O(\y.exists e.(have_v(e) & Subj(e, x) & Obj(e, y) & $tense(e) & K(e))))
  # In "everyone left, excluding John", nobody excludes him.
  - {category: '(S[ng]\NP)/NP', lemma: exclude bar except, after: ",",
     meaning: \O Q K.$word(Expletive)}
  # To seek a unicorn takes no unicorn.
  - category: (S\NP)/NP
    lemma: seek want need imagine desire require
    meaning: &intensional \O Q K.Q(\x.event(x, K, \e.Within(e, O(\y.Obj(e, y)))))
  - category: (S\NP)/NP
    lemma: draw paint sketch depict describe design invent order offer hunt worship miss
    when: existence
    meaning: *intensional
  - {category: (S\NP)/NP, lemma: *unrealized, when: existence, meaning: *intensional}
  # A house that is being built may never be one.
  - {category: '(S[ng]\NP)/NP', lemma: build construct make write compose bake knit, when: existence,
     meaning: *intensional}
  # Who keeps Mary from leaving does not keep her.
  - category: (S\NP)/NP
    lemma: prevent keep stop
    somewhere_before: from
    meaning: \O Q K.Q(\x.O(\y.event(x, K, \e.Hindered(e, y))))
  - category: (S\NP)/NP
    lemma: deny refuse prevent avoid ban forbid prohibit resemble fear owe promise
    meaning: \O Q K.Q(\x.event(x, K, \e.Content(e, O)))
  - {category: (S\NP)/NP, pos: VB, before: *reflexives,
     meaning: '\O Q K.Q(\x.event(x, K, \e.Obj(e, x)))'}
  - {category: (S\NP)/NP, pos: VB, meaning: '\O Q K.Q(\x.O(\y.event(x, K, \e.Obj(e, y))))'}
  - category: ((S\NP)/NP)/NP
    lemma: owe promise deny refuse wish
    meaning: \I O Q K.Q(\x.I(\z.event(x, K, \e.Content(e, O) & to_p(e, z))))
  - category: ((S\NP)/NP)/NP
    lemma: *naming
    meaning: \I O Q K.Q(\x.I(\z.event(x, K, \e.Addressee(e, z) & Content(e, O))))
  - category: ((S\NP)/NP)/NP
    lemma: bake cook buy build knit fetch pour
    meaning: \I O Q K.Q(\x.I(\z.O(\y.event(x, K, \e.Obj(e, y) & for_p(e, z)))))
  - category: ((S\NP)/NP)/NP
    pos: VB
    meaning: \I O Q K.Q(\x.I(\z.O(\y.event(x, K, \e.Obj(e, y) & to_p(e, z)))))

  # Only other parsers, whose derivations come as Jigg XML, give a verb a PP as its argument.
  - {category: '(S[pss]\NP)/PP', meaning: '\P Q K.Q(\x.undergoes(x, K, P))'}
  - {category: (S\NP)/PP, pos: VB, meaning: '\P Q K.Q(\x.event(x, K, P))'}
  - category: ((S\NP)/PP)/NP
    pos: VB
    meaning: \O P Q K.Q(\x.O(\y.event(x, K, \e.Obj(e, y) & P(e))))

  # ---- Negation and adverbs
  # "Unicorns do not exist" does not say of some unicorns that they do not.
  - category: &adverb (S\NP)\(S\NP) (S\NP)/(S\NP)
    lemma: not never no_longer
    before: exist
    meaning: \V Q K.$word(V(Q, K))
  - {category: *adverb, lemma: not never nowhere, meaning: negated}
  - category: *adverb
    lemma: *frequency
    somewhere_before: *negations
    meaning: &at_times \V Q K.Q(\x.exists e.($word(e) & Within(e, V(it(x), K))))
  # Who is sometimes happy may be sad now.
  - {category: *adverb, lemma: *frequency, after: be, meaning: *at_times}
  - {category: *adverb, lemma: sometimes occasionally, somewhere_after: *negations,
     meaning: '\V Q K.$word(V(Q, K))'}
  - {category: *adverb, lemma: no_longer, meaning: '\V Q K.Q(\x.-V(it(x), K) & Formerly(V, x))'}
  - {category: *adverb, lemma: almost nearly, meaning: '\V Q K.Q(\x.$word(x, \y.V(it(y), K)))'}
  - {category: *adverb, lemma: *hedges, meaning: '\V Q K.Q(\x.$word(x, \y.V(it(y), K)))'}
  - category: *adverb
    lemma: rarely seldom hardly barely scarcely
    meaning: \V Q K.Q(\x.-V(it(x), \e.often_r(e) & K(e)) & Rarely(x))
  - {category: *adverb, lemma: all each, meaning: '\V Q K.V(Q, K) & V(every(\x.Q(\y.x = y)), K)'}
  - category: *adverb
    lemma: either neither both ever at_all anywhere anymore really actually certainly even then
    meaning: \V.V
  # Who always runs in the park does not always run.
  - {category: *adverb, lemma: only always usually generally normally mainly,
     meaning: '\V Q K.Q(\x.V(it(x), K) & $word(x, \y.V(it(y), K)))'}
  - {category: '(S[adj]\NP)/(S[adj]\NP)', lemma: no, meaning: negated}
  - {category: '(S[adj]\NP)/(S[adj]\NP)', lemma: too more less least equally,
     meaning: '\A Q K.Q(\x.$word(does(A), x) & K(x))'}
  - {category: '(S[adj]\NP)/(S[adj]\NP)', meaning: '\A Q K.Q(\x.A(it(x), K) & $word(does(A), x))'}
  - {category: *adverb, pos: RB, meaning: '\V Q K.V(Q, \e.$word(e) & K(e))'}
  - {category: &degree ((S\NP)\(S\NP))/((S\NP)\(S\NP)), lemma: almost nearly not,
     meaning: '\A V Q K.Q(\x.$word(x, \y.A(V, it(y), K)))'}
  - {category: *degree, meaning: '\A V Q K.A(V, Q, \e.$word(e) & K(e))'}
  - category: ((S\NP)\(S\NP))/NP[than]
    meaning: >-
      \P V Q K.Q(\x.V(it(x), K)
      & P(\y.Degree(\z.V(it(z), $word), x) > Degree(\z.V(it(z), $word), y)))
  - {category: ((S\NP)\(S\NP))/N, meaning: '\N V Q K.V(Q, \e.$word(N, e) & K(e))'}
  - category: S/S
    lemma: >-
      then but however and so also certainly definitely clearly obviously of_course
      without_a_doubt in_fact actually indeed
    meaning: \S.S
  - {category: S/S, lemma: *frequency, somewhere_before: *negations, meaning: '\S K.$word(S(K))'}
  - category: S/S
    lemma: >-
      yesterday today tomorrow now sometimes often here there outside inside suddenly finally soon
      later slowly quickly fortunately unfortunately luckily sadly
    meaning: \S K.S(\e.$word(e) & K(e))
  - {category: S/S, meaning: '\S K.$word(S(K))'}

  # ---- Prepositions
  # "By" after a passive may say where or when.
  - category: &preposition ((S\NP)\(S\NP))/NP
    lemma: by
    after: park seat locate situate station moor
    meaning: &adjunct \O V Q K.V(Q, \e.O(\y.$word(e, y)) & K(e))
  - category: *preposition
    lemma: by
    before: >-
      noon midnight dawn dusk tomorrow monday tuesday wednesday thursday friday saturday sunday hand
      mistake accident chance
    meaning: \O V Q K.V(Q, \e.$word(e, O) & K(e))
  - {category: *preposition, lemma: by, before: *reflexives,
     meaning: '\O V Q K.V(Q, \e.alone_r(e) & K(e))'}
  - category: *preposition
    when: agent
    meaning: \O V Q K.Q(\x.O(\y.V(it(x), \e.Subj(e, y) & K(e))))
  - category: *preposition
    lemma: for of about
    after: look search hunt wait hope wish long ask call dream think
    meaning: &sought \O V Q K.V(Q, \e.Within(e, O(\y.$word(e, y))) & K(e))
  - {category: *preposition, lemma: about as against, when: existence, meaning: *sought}
  - category: *preposition
    lemma: of for from with
    somewhere_after: accuse suspect charge acquit clear warn mistake save protect
    when: existence
    meaning: *sought
  - {category: *preposition, lemma: in, after: believe, meaning: *sought}
  - category: *preposition
    lemma: of to
    after: afraid scare frighten terrify allergic immune free devoid
    meaning: \O V Q K.V(Q, \e.$word(e, O) & K(e))
  - {category: *preposition, lemma: in, somewhere_before: *unreal,
     meaning: '\O V Q K.$word(O, V(Q, K))'}
  - {category: ((S\NP)\(S\NP))\NP, meaning: '\M V Q K.V(Q, \e.$word(e, M) & K(e))'}
  - {category: *preposition, lemma: but, meaning: '\O V Q K.V(it(Expletive), K)'}
  - {category: *preposition, lemma: without,
     meaning: '\O V Q K.V(Q, \e.-O(\y.with_p(e, y)) & K(e))'}
  - category: *preposition
    lemma: according_to except except_for apart_from other_than
    meaning: \O V Q K.$word(O, V(Q, K))
  - category: *preposition
    lemma: *opaque_prepositions
    meaning: \O V Q K.V(Q, \e.$word(e, O) & K(e))
  # Who speaks to nobody need not speak, but who runs with no shoes runs.
  - {category: *preposition, lemma: with for, meaning: *adjunct}
  - {category: *preposition, lemma: in within, before: less_than fewer_than at_most,
     meaning: *adjunct}
  - {category: *preposition,
     before: no nobody no_one nothing none neither few at_most fewer_than less_than,
     meaning: '\O V Q K.Q(\x.O(\y.V(it(x), \e.$word(e, y) & K(e))))'}
  - {category: *preposition, before: *reflexives,
     meaning: '\O V Q K.Q(\x.V(it(x), \e.$word(e, x) & K(e)))'}
  - {category: *preposition, meaning: *adjunct}
  - {category: PP/NP, lemma: without, meaning: '\O x.-O(\y.with_p(x, y))'}
  - {category: PP/NP, lemma: *opaque_prepositions, meaning: '\O x.$word(x, O)'}
  - {category: PP/NP, meaning: '\O x.O(\y.$word(x, y))'}
  - {category: (S/S)/NP, lemma: according_to without except except_for for to,
     meaning: '\O S K.$word(O, S(K))'}
  - {category: (S/S)/NP, lemma: with, before: luck, meaning: '\O S K.$word(O, S(K))'}
  - {category: (S/S)/NP, lemma: in, somewhere_before: *unreal, meaning: '\O S K.$word(O, S(K))'}
  - {category: (S/S)/NP, meaning: '\O S K.S(\e.O(\y.$word(e, y)) & K(e))'}
  - category: &gerund ((S\NP)\(S\NP))/(S[ng]\NP)
    lemma: while by after
    meaning: \W V Q K.Q(\x.V(it(x), \e.Linked($word, e, does(W)) & K(e)) & does(W, x))
  - {category: *gerund, lemma: without instead_of,
     meaning: '\W V Q K.Q(\x.V(it(x), \e.Against(e) & Within(e, -does(W, x)) & K(e)))'}
  - {category: *gerund, lemma: in, after: succeed,
     meaning: '\W V Q K.Q(\x.V(it(x), K) & does(W, x))'}
  - category: *gerund
    lemma: from
    somewhere_after: prevent keep stop
    meaning: >-
      \W V Q K.V(Q, \e.$word(e, does(W)) & K(e) & all y.(Hindered(e, y) | Obj(e, y) -> -does(W, y)))
  - {category: *gerund, meaning: '\W V Q K.V(Q, \e.$word(e, does(W)) & K(e))'}

  # ---- Clauses that depend on another
  - {category: &link '(S\S)/S[dcl] (S/S)/S[dcl]', lemma: if whenever as_long_as provided_that,
     meaning: '\A S K.A(anything) -> S(K)'}
  - {category: *link, lemma: only_if, meaning: '\A S K.S(K) -> A(anything)'}
  - {category: *link, lemma: unless, meaning: '\A S K.-A(anything) -> S(K)'}
  # In the simple present, these say what happens if the other clause is true.
  - {category: *link, lemma: &conditional when after once as_soon_as, when: generic,
     meaning: '\A S K.$word(A, S(K))'}
  # "John works so Mary can study" gives his purpose.
  - {category: *link, lemma: so, somewhere_before: can could may might will would,
     meaning: &unasserted '\A S K.S(K) & $word(A, S(K))'}
  # In "Tom says that Ann left because she was ill", the reason may be Tom's.
  - category: *link
    lemma: because although though even_though whereas since while after as
    somewhere_after: &saying say tell claim allege report think believe suspect hope deny doubt
    meaning: *unasserted
  - category: *link
    lemma: because although though even_though whereas so since while after as
    meaning: \A S K.A(anything) & S(K) & $word(A, S(K))
  - {category: *link, lemma: before even_if whether_or_not in_case, meaning: *unasserted}
  - {category: *link, meaning: '\A S K.$word(A, S(K))'}
  - category: &time ((S\NP)\(S\NP))/S[dcl]
    lemma: *conditional
    when: generic
    meaning: \A V Q K.$word(A, V(Q, K))
  - {category: *time, somewhere_after: *saying, lemma: while as after since because,
     meaning: '\A V Q K.V(Q, \e.$word(e, A) & K(e))'}
  - category: *time
    lemma: while as after since because
    meaning: \A V Q K.V(Q, \e.A(anything) & $word(e, A) & K(e))
  - {category: *time, lemma: if unless whenever, meaning: '\A V Q K.$word(A, V(Q, K))'}
  - {category: *time, meaning: '\A V Q K.V(Q, \e.$word(e, A) & K(e))'}

# Changes of category. The conditions are on the phrase's noun, or else on its first word.
unary:
  - {category: N, to: NP, lemma: nobody no_one nothing, meaning: no}
  - {category: N, to: NP, lemma: anyone anybody anything, after: than as, meaning: every}
  - {category: N, to: NP, lemma: anyone anybody anything, somewhere_after: *licensers,
     meaning: some}
  - {category: N, to: NP, lemma: everyone everybody everything anyone anybody anything,
     meaning: every}
  - {category: N, to: NP, lemma: not_everyone not_everybody not_everything,
     meaning: '\N F.-every(N, F)'}
  - {category: N, to: NP, lemma: almost_everyone almost_everybody, meaning: most}
  - {category: N, to: NP,
     lemma: almost_nobody almost_nothing hardly_anyone hardly_anybody hardly_anything,
     meaning: few}
  - {category: N, to: NP, lemma: those, meaning: most}
  - {category: N, to: NP, when: name, meaning: some}
  - {category: N, to: NP, lemma: someone somebody something, when: scene, meaning: given}
  - {category: N, to: NP, lemma: someone somebody something, meaning: some}
  - {category: N, to: NP, when: scene, meaning: given}
  - {category: N, to: NP, when: counted, meaning: some}
  # "Dogs are animals" speaks of all dogs, and "dogs bark" of dogs by and large.
  - {category: N, to: NP, when: plural classifying, meaning: every}
  - {category: N, to: NP, when: plural generic existence, meaning: if_any(most)}
  - {category: N, to: NP, when: plural generic, meaning: most}
  # So it is with "wine is healthy" and "John likes dogs".
  - {category: N, to: NP, when: lifeless characterizing, meaning: most}
  - {category: N, to: NP, somewhere_after: *licensers, meaning: some}
  - {category: N, to: NP, when: liked, meaning: most}
  - {category: N, to: NP, meaning: some}
  - {category: NUM, to: N/N, lemma: one, meaning: \m N.N}
  - {category: NUM, to: N/N, lemma: zero 0, meaning: '\m N x.Zero(N, x)'}
  - {category: NUM, to: N/N, when: fraction, meaning: '\m N x.Fraction(N, x, m)'}
  # The 2008 crisis is one crisis.
  - {category: NUM, to: N/N, when: year, after: a an the this that 's i you he she it we they,
     meaning: '\m N x.N(x) & Numbered(x, m)'}
  - {category: NUM, to: N/N, when: partitive, meaning: '\m N x.N(x) & OutOf(x, m)'}
  - {category: NUM, to: N/N, meaning: \m N x.N(x) & Count(x) = m}
  - {category: NUM, to: NP, lemma: one, meaning: \m.some(Mentioned)}
  - {category: NUM, to: NP, when: year, meaning: it}
  - {category: NUM, to: NP, meaning: '\m.some(\x.Mentioned(x) & Numbered(x, m))'}
  - {category: NUM, to: N, meaning: '\m x.Mentioned(x) & Numbered(x, m)'}
  - {category: PR, to: (S\NP)\(S\NP), lemma: *hedges,
     meaning: '\P V Q K.Q(\x.$word(x, \y.V(it(y), K)))'}
  - {category: PR, to: (S\NP)\(S\NP), meaning: '\P V Q K.V(Q, \e.P(e) & K(e))'}
  - {category: 'S[to]\NP', to: N\N, meaning: '\V N x.N(x) & Purpose(x, does(V))'}
  - category: S[to]\NP
    to: (S\NP)\(S\NP)
    meaning: \W V Q K.Q(\x.V(it(x), \e.some(Purpose(e), \p.Within(p, does(W, x))) & K(e)))
  - {category: 'S[adj]\NP', to: N\N, lemma: elect designate, meaning: '\V N x.$word(N, x)'}
  - {category: 'S\NP S[dcl]/NP', to: N\N, meaning: '\V N x.N(x) & does(V, x)'}
  # Who is presumed dead may be alive, and who is found guilty was not lost.
  - category: S[adj]\NP
    to: (S\NP)\(S\NP)
    after: >-
      presume believe think consider deem declare pronounce report fear suppose assume judge rule
      proclaim allege rate label
    meaning: &judged \W V Q K.Q(\x.exists e.(Judgement(e, x, does(V), does(W)) & K(e)))
  - {category: 'S[adj]\NP', to: (S\NP)\(S\NP), lemma: guilty innocent liable, after: find,
     meaning: *judged}
  - {category: S\NP, to: (S\NP)\(S\NP), meaning: '\W V Q K.Q(\x.V(it(x), K) & does(W, x))'}
  - {category: S\NP, to: S/S, meaning: '\W S K.S(K) & Circumstance(does(W), S(K))'}
  - {category: S\NP, to: NP, meaning: '\V.the(Activity(does(V)))'}

# How a conjunction C joins A and B. The conditions are on the conjunction. Any other category is
# joined argument by argument.
coordination:
  - {category: NP N, when: exceptive, meaning: '\C A B X.Exception(Expletive)'}
  # It may be said of each, or only of the two together.
  - category: NP
    when: collective
    meaning: &jointly >-
      \C A B F.C(A(F), B(F)) | A(\x.B(\y.exists z.(Member(x, z) & Member(y, z) & F(z))))
  - {category: NP, lemma: and, somewhere_after: between combine compare distinguish,
     meaning: *jointly}
  - {category: S\NP, meaning: '\C A B Q K.Q(\x.C(A(it(x), K), B(it(x), K)))'}
  - {category: 'S NP NP[than] N PP PR', meaning: '\C A B X.C(A(X), B(X))'}

# From a whole derivation to its formula. A caption says that what it describes exists.
roots:
  # "He stole a car, police said" does not say that he did.
  - {category: 'S[dcl] NP', when: attributed, meaning: \S.Reported(S(anything))}
  - {category: 'S[dcl] NP', meaning: \S.S(anything)}
