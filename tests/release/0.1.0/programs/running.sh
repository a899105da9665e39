cat > knots.lisp <<'END'
(define-model knots
  (sgp :esc t :bll 0.5 :ans 0.3 :rt -3)
  (chunk-type knot use)
  (add-dm (bowline isa knot use "loop"))
  (p practise ?retrieval> state free ==> +retrieval> use "loop"))
END
cogspan run knots.lisp --time 600 --trace none --save-state trained.json
cogspan run knots.lisp --time 1 --load-state trained.json
cogspan run knots.lisp --time 1 --load-state trained.json --set :ans=0.6 --seed 2
