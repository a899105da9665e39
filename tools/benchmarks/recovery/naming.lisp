;; Recalls the key that goes with a word. Every latency includes the time of `answer` once.

(define-model naming

  (sgp :esc t :lf 0.3 :ans 0.2 :rt -10)

  (chunk-type word spelling key)
  (add-dm (ant spelling "ant" key "f") (bee spelling "bee" key "j") (cow spelling "cow" key "d")
          (doe spelling "doe" key "k") (eel spelling "eel" key "s") (fox spelling "fox" key "l"))
  (set-base-levels (ant 0.6) (bee 0.4) (cow 0.2) (doe 0) (eel -0.2) (fox -0.4))

  (p look =visual-location> ?visual> state free ==> +visual> cmd move-attention screen-pos =visual-location)
  (p recall =visual> value =word ?visual> buffer requested ==> +retrieval> spelling =word)
  (p answer =retrieval> key =key ==> +manual> cmd press-key key =key)

  (spp answer :at 0.75))
