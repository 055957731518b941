# The classes of words that the templates, the facts and the axioms go by.
#
# An entry is a lemma, with underscores inside a phrase, or a WordNet sense such as prevent.v.1.
# A sense brings in each word whose usual sense is that one, a kind of it or, for an adjective,
# similar to it. An adverb goes with the adjective that it is made from.

# ---- Modifiers
# A fake gun is no gun.
privative: fake counterfeit imaginary fictional former ex non
# A former manager at Google may be a manager elsewhere.
onetime: former ex
# A forged Vermeer may be none, nor an alleged thief a thief, and who probably left may not have.
sham: counterfeit.a.1
doubtful: >-
  artificial.a.1 unreal.a.1 false.a.1 former.a.2 former.a.3 past.a.2 future.a.1
  prospective.a.1 potential.a.1 possible.a.1 impossible.a.1 questionable.a.1 probable.a.1 likely.a.1
  improbable.a.1 apparent.a.2 theoretical.a.1 unsuccessful.a.1 nonexistent.a.1
  inexact.a.1 figurative.a.1 uncertain.a.1 manque.a.1 aspirant.a.1 retired.a.1
  honorary foster nominal acting virtual apparent deputy vice assistant anti quasi semi pseudo near toy
  replica model stuffed almost nearly perhaps maybe hopefully apparently evidently practically
  ideally partial partly partially half halfway partway mostly largely officially originally initially once otherwise kinda
  sorta more_or_less essentially basically relatively comparatively superficially outwardly wrongly
# What is probably so of a thing is probably so of anything wider.
guessing: probably perhaps maybe possibly apparently evidently presumably allegedly reportedly
# These pass judgement on what is so.
evaluative: predictably admittedly understandably regrettably undeniably notably alas
# These are relative to their noun: a small elephant is not a small animal.
graded: >-
  large.a.1 small.a.1 tall short long wide narrow heavy fast slow quick strong weak high low cheap
  expensive good bad great poor
# Before a role, an adjective may say how it is filled: a beautiful dancer dances beautifully.
# These say something of the person.
personal: >-
  young.a.1 little small tiny elderly adult male female bald blond fat thin naked blind pregnant
  tired happy sad angry
mood: happy angry excited nervous anxious upset cheerful joyful
# An empty bottle of wine holds no wine.
emptied: empty.a.1 emptied drained finished used spent
# These count occasions.
frequency: sometimes often occasionally frequently usually regularly always generally normally
whereabouts: outside outdoors inside indoors together here there nearby
# These add nothing to what a sentence claims.
idle: >-
  and but so then however yet yes yeah oh uh um either neither both ever at_all anywhere anymore
  somewhere really actually certainly even of_course without_a_doubt in_fact indeed

# ---- Function words
negation: not never nowhere no_longer
# In their scope, "any" means "some".
decreasing: >-
  no none neither nobody no_one nothing few very_few hardly_any at_most less_than fewer_than
  no_more_than hardly barely scarcely rarely seldom
conditional: if whenever unless whether without before
universal: every all each any both everyone everybody everything anyone anybody anything
spatial: >-
  in on at near by under over above below behind beside next_to in_front_of inside outside between
  among around along across through past down up into onto towards toward on_top_of

# Nothing is claimed of their object: who runs like a horse needs no horse.
contrasting: than rather_than instead_of such_as like unlike versus
# Both of the clauses that these join are claimed.
asserting: because although though even_though whereas so since while after as when once
reflexive: myself yourself himself herself itself ourselves themselves

# ---- Nouns
# Nouns for people that name no role.
plain: >-
  person man woman boy girl child kid baby toddler infant teenager teen adult lady gentleman guy male
  female youngster youth individual human
# A group of people is people, and a slice of bread is bread.
portion: >-
  group crowd couple pair bunch herd flock pack team set piece slice bit chunk strip sheet kind type
  sort variety lot pile stack bouquet dozen hundred thousand million
# Without "of", these are people.
company: crowd couple family audience team
# What happens in one of these has not happened. So it is with any text, show or thought.
depiction: representation.n.2 sculpture.n.1 simulation.n.1 costume.n.1 video_game name nightmare
# What these are of is no more.
remnant: ruin remains wreck remnant
# What a likeness may be made of, as it may of any substance, and what it is often a likeness of.
material: snow stone chocolate gingerbread wooden inflatable
imitated: vehicle.n.1 weapon.n.1 musical_instrument.n.1 coin.n.1 castle
produce: meat.n.1 dairy_product.n.1 edible_fruit.n.1 leather.n.1 fur.n.1 burger sausage
worn: >-
  clothing.n.1 footwear.n.1 footwear.n.2 spectacles.n.1 helmet skirt top cape glove headband hoodie
  wetsuit bandanna life_jacket harness
mount: bicycle.n.1 motorcycle.n.1 horse.n.1 bike skateboard scooter unicycle
# These do nothing of themselves.
inert: clothing.n.1 furniture.n.1 footwear.n.1 footwear.n.2 tool.n.1 hair.n.1
element: body_of_water.n.1 water pool sky air
# One can be in these or go along them, as with any location.
place: >-
  structure.n.1 facility.n.1 way.n.6 office shop foreground background

# ---- Verbs
# These mean so little that a phrase with one seldom implies it: "take off", "give in".
light: >-
  take give put make set keep let get bring run call tell show turn lay pass fall have break live
  carry act head sign
# In the simple present, these tell of a lasting state and not of a scene.
stative: >-
  have own contain need require weigh cost live last mean lack consist belong know believe like love
  hate want speak cause
# What a picture or text does. What it shows need not exist.
showing: show portray feature represent illustrate
# Even a garment or a bench may do these.
involuntary: >-
  cover.v.1 cover.v.2 hang.v.1 blow.v.2 hide.v.1 protect.v.1 show display reveal bear
  advertise feature depict fit match overlook flow surround
# After these, "at" gives a target and not a place.
aiming: look.v.1 throw.v.1 point aim shoot smile laugh shout yell bark wave swing
# Their object may be, or end up, where their subject is not.
reaching: >-
  propel.v.1 put.v.1 drop.v.1 pour.v.1 send.v.1 perceive.v.1 watch.v.1 watch.v.2 photograph.v.1
  film.v.1 dip dump observe spot admire keep grow
# These need no object for that: who looks or spits in a well is not in it.
probing: look.v.1 fish spit reach
# Their object need not exist.
seeking: >-
  seek.v.2 want desire wish hope ask request order need require imagine draw paint sketch depict design
  invent offer promise plan propose expect hunt worship become miss risk threaten look wait
  imitate.v.1 feign.v.1 fake simulate impersonate
# What is said of their object does not carry over to a wider one: to avoid beef is not to avoid meat.
averting: >-
  prevent.v.1 prevent.v.2 refuse.v.2 avoid.v.1 deny.v.1 forbid.v.1 omit.v.2 cancel.v.1 postpone.v.1
  oppose.v.1 quit.v.1 reject.v.1 ban escape resemble owe reduce
sparing: save spare
giving: give send lend sell show hand pass bring throw tell teach pay feed
urging: >-
  allow permit ask tell order persuade invite encourage urge advise help petition instruct
  enable teach beg remind authorize
reporting: >-
  say tell claim allege report write state add explain announce testify insist argue suggest warn
  think believe suppose suspect guess hope fear seem appear
stating: >-
  mention indicate assert conclude assume feel estimate understand acknowledge admit confess reply
  note find determine declare contend predict agree whisper shout exclaim
# Without an object, these mean that there is one: who eats, eats something.
absolute: >-
  eat drink chew bite smoke cook bake chop cut slice stir clean sweep sew knit draw paint write type
  sign play sing dance perform practice study learn watch ask call visit follow drive ride row paddle
  surf ski skate swim race climb jump walk cross enter hunt dig lift kick hit throw catch shoot win
  score grill splash vacuum protest fail finish wave nod dribble juggle
# A group can do these though no member does.
collective: >-
  gather assemble disband disperse scatter surround fill encircle outnumber form constitute share split numerous
  widespread extinct alike each_other same different respectively
# The same holds of these where they have no object.
reciprocal: >-
  meet marry kiss hug collide fight argue agree disagree differ match separate cooperate similar
  equal identical related relative.n.1 friend enemy neighbor colleague partner rival
