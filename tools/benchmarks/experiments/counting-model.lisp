;;; Hears a digit and says the next, or sometimes one that is near it.

(clear-all)

(define-model counting
  (sgp :v nil :esc t :ans 0.25 :mp 5 :rt -3 :lf 0.2)
  (chunk-type number heard name)
  (chunk-type fact first then)
  (chunk-type task step)
  (add-dm
   (zero isa number heard 0 name "zero") (one isa number heard 1 name "one")
   (two isa number heard 2 name "two") (three isa number heard 3 name "three")
   (four isa number heard 4 name "four") (five isa number heard 5 name "five")
   (six isa number heard 6 name "six") (seven isa number heard 7 name "seven")
   (eight isa number heard 8 name "eight") (nine isa number heard 9 name "nine")
   (next0 isa fact first zero then one) (next1 isa fact first one then two)
   (next2 isa fact first two then three) (next3 isa fact first three then four)
   (next4 isa fact first four then five) (next5 isa fact first five then six)
   (next6 isa fact first six then seven) (next7 isa fact first seven then eight)
   (next8 isa fact first eight then nine))
  (set-similarities
   (zero one -0.2) (one two -0.2) (two three -0.2)
   (three four -0.2) (four five -0.2) (five six -0.2)
   (six seven -0.2) (seven eight -0.2) (eight nine -0.2))
  (define-chunks (hear isa chunk) (know isa chunk) (count isa chunk) (say isa chunk))
  (goal-focus (isa task step hear))

  (p listen
     =goal> isa task step hear
     =aural-location>
     ?aural> state free
   ==>
     +aural> event =aural-location)

  (p recognise
     =goal> isa task step hear
     =aural> isa sound content =digit
   ==>
     =goal> step know
     +retrieval> isa number heard =digit)

  (p ask-for-next
     =goal> isa task step know
     =retrieval> isa number
   ==>
     =goal> step count
     +retrieval> isa fact first =retrieval)

  (p ask-for-name
     =goal> isa task step count
     =retrieval> isa fact then =next
   ==>
     =goal> step say
     +retrieval> =next)

  (p speak
     =goal> isa task step say
     =retrieval> isa number name =name
     ?vocal> state free
   ==>
     -goal>
     +vocal> isa speak string =name))
