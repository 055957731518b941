# The words that `monotonicity.py` goes by. Underscores join a phrase, and the
# longest phrase that fits is taken. A word in capitals stands for any whose tag starts so.

# ---- These reverse entailment.
# To the end of their clause.
denying: >-
  not never no none nobody no_one nothing nowhere neither few hardly barely scarcely rarely seldom
  at_most less_than fewer_than very_little
# To the end of their phrase, so never from a subject into its predicate.
excluding: >-
  without impossible unable unlikely forbidden illegal free_of devoid_of too_JJ_to too_RB_to
# As verbs, in what follows them. These are lemmas.
refusing: >-
  deny refuse doubt fail_to forget_to neglect_to decline_to prohibit forbid prevent avoid lack ban
  reject dislike
# In their noun phrase.
universal: every each all everyone everybody everything whoever whatever
# In their noun phrase, unless it stands in a reversed place already.
indifferent: any anyone anybody anything nor
# In their own clause, which stands outside what is around it.
conditional: if whenever in_case provided_that as_long_as

# ---- These let entailment run neither way.
# In their noun phrase.
sharing: most many half almost_all almost_every nearly_all nearly_every JJS
# To the end of their clause.
counting: exactly precisely between_CD_and_CD even_number odd_number CD_percent

# ---- These end the reach of what stands before them.
opening: but because although though unless whereas while so_that

# ---- Phrases that only look like one of the above.
idle: >-
  a_few the_few no_matter no_doubt no_wonder not_only without_a_doubt at_all after_all above_all
  all_right each_other at_least as_if how_many so_many too_many as_many

# ---- Function words, which have no tag where a sentence has no parse.
auxiliary: am is are was were has had does did do will would can could shall should may might must
subject: i he she we they
relative: who whom whose which that where
