cat > keys.csv <<'END'
row_of_keys,letter
home,f
home,j
top,r
top,u
END
cat > keys.json <<'END'
{"format": 1, "task": "trials", "model": "typist.lisp", "subjects": 20,
 "design": {"trials": "keys.csv", "conditions": ["row_of_keys"], "blocks": 10,
            "stimuli": [{"text": "$letter"}], "correct": "$letter"}}
END
cat > typist.lisp <<'END'
(define-model typist
  (p look
     =visual-location>
     ?visual> state free
   ==>
     +visual> cmd move-attention screen-pos =visual-location)
  (p type
     =visual> value =letter
     ?visual> buffer requested
     ?manual> state free
   ==>
     +manual> cmd press-key key =letter))
END
cogspan simulate keys.json --out keys
